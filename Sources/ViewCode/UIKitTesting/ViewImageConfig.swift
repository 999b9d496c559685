import GoldenTesting
import Hosting
import UIKit
import ViewRaster

/// A screen for swift-snapshot-testing's `.image(on:)`, which has this type only on Apple's systems.
public struct ViewImageConfig: Sendable {
  public enum Orientation: Sendable { case landscape, portrait }

  public var safeArea: UIEdgeInsets
  public var size: CGSize?
  public var traits: UITraitCollection

  public init(
    safeArea: UIEdgeInsets = .zero, size: CGSize? = nil,
    traits: UITraitCollection = UITraitCollection()
  ) {
    (self.safeArea, self.size, self.traits) = (safeArea, size, traits)
  }

  /// Takes a name of `render --device`.
  public init(device name: String, _ orientation: Orientation = .portrait) {
    self.init()
    guard let upright = Scene.Device(name: name) else {
      Hosting.Host.report("unknown device \(name.quoted)")
      return
    }
    let device = orientation == .landscape ? upright.landscape : upright
    (safeArea, size, traits) = (
      UIEdgeInsets(device.safeAreaInsets), CGSize(device.size),
      UITraitCollection(of: device, appearance: nil)
    )
  }

  public static let iPhoneSe = Self(device: "iPhone 5s"), iPhone8 = Self(device: "iPhone 8"),
    iPhone8Plus = Self(device: "iPhone 8 Plus")
  public static let iPhoneX = Self(device: "iPhone X"), iPhoneXsMax = Self(device: "iPhone XS Max"),
    iPhoneXr = Self(device: "iPhone XR")
  public static let iPhone12 = Self(device: "iPhone 12"), iPhone12Pro = iPhone12,
    iPhone13 = iPhone12, iPhone13Pro = iPhone12
  public static let iPhone12ProMax = Self(device: "iPhone 12 Pro Max"),
    iPhone13ProMax = iPhone12ProMax, iPhone13Mini = Self(device: "iPhone 13 mini")
  public static let iPadMini = Self(device: "iPad 9.7", .landscape),
    iPad10_2 = Self(device: "iPad 10.2", .landscape)
  public static let iPadPro11 = Self(device: "iPad Pro 11", .landscape),
    iPadPro12_9 = Self(device: "iPad Pro 12.9", .landscape)

  /// Draws a view, a layer or a controller. Call it on the main thread.
  public func image(of subject: AnyObject) -> UIImage {
    nonisolated(unsafe) let subject = subject
    return MainActor.assumeIsolated {
      let controller = subject as? UIViewController
      guard let view = controller?.view ?? subject as? UIView else {
        return (subject as? CALayer).map(image) ?? UIImage()
      }
      return Stage(size: size, safeArea: safeArea, traits: traits).show(view, of: controller) {
        image(of: view.layer)
      }
    }
  }

  private func image(of layer: CALayer) -> UIImage {
    UIGraphicsImageRenderer(
      bounds: layer.bounds, format: UIGraphicsImageRendererFormat(for: traits)
    ).image { layer.render(in: $0.cgContext) }
  }
}

extension UIImage {
  /// Says how it differs from a reference, if more than `1 - precision` of its pixels do. A pixel differs if
  /// a channel is off by more than `1 - perceptualPrecision` of its range.
  public func mismatch(
    with reference: UIImage, precision: Float = 1, perceptualPrecision: Float = 1
  ) -> String? {
    let both = [self, reference].compactMap { image in
      image.pngData().flatMap { try? Pixels(file: .init($0)) }
    }
    guard both.count == 2 else { return "the picture or its reference is empty" }
    if let change = both[1].sizeChange(to: both[0]) { return change }
    let difference = Difference(
      expected: both[1], actual: both[0],
      tolerance: Int(saturating: 255 * Double(1 - perceptualPrecision)))
    return Double(difference.count) > Double(1 - precision) * Double(both[0].width * both[0].height)
      ? difference.summary : nil
  }
}
