import Darwin
import UIKit.UIGestureRecognizerSubclass
import os

@objc protocol DialDelegate {
  @objc optional func dial(_ dial: Dial, didTurnTo value: Int)
  @objc optional func steps(in dial: Dial) -> Int
  @objc optional var name: String { get }
}

@IBDesignable class Dial: UIControl {
  weak var delegate: (any DialDelegate)?
  @objc dynamic var value = 0
  private(set) var changedKeys: [String] = []

  var steps: Int { delegate?.steps?(in: self) ?? -1 }
  var hasSteps: Bool { delegate?.steps != nil }
  var name: String? { delegate?.name }

  override class var layerClass: AnyClass { DialLayer.self }

  func listen() {
    addTarget(self, action: #selector(turn(_:)), for: .touchUpInside)
    addObserver(self, forKeyPath: #keyPath(UIView.bounds), options: .new, context: nil)
  }

  @objc private func turn(_ sender: Dial) {
    value += Int(Darwin.round(1.2))
    delegate?.dial?(sender, didTurnTo: value)
  }

  override func observeValue(
    forKeyPath keyPath: String?, of object: Any?, change: [NSKeyValueChangeKey: Any]?,
    context: UnsafeMutableRawPointer?
  ) {
    changedKeys.append("\(keyPath ?? "") \((change?[.newKey] as? CGRect)?.width ?? 0)")
  }
}

final class DialLayer: CALayer {
  @NSManaged var share: CGFloat
  @NSManaged var color: UIColor

  override class func needsDisplay(forKey key: String) -> Bool { key == #keyPath(share) }
}
