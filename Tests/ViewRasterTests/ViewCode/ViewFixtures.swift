import GoldenTesting
import Hosting
import Testing
import UIKit
import ViewCapture
import ViewRaster
import WorkerThreads

extension CGRect {
  init(_ x: CGFloat, _ y: CGFloat, _ width: CGFloat, _ height: CGFloat) {
    self.init(x: x, y: y, width: width, height: height)
  }

  var numbers: [Double] { [minX, minY, width, height].map(\.native) }
}

extension UIView {
  convenience init(_ frame: CGRect, _ color: UIColor? = nil, _ subviews: [UIView] = []) {
    self.init(frame: frame)
    backgroundColor = color
    subviews.forEach(addSubview)
  }

  func holding(_ views: UIView...) -> Self { with { views.forEach($0.addSubview) } }
}

extension NSObjectProtocol {
  @discardableResult func with(_ change: (Self) throws -> Void) rethrows -> Self {
    try change(self)
    return self
  }
}

/// A view of an app's own, with an intrinsic size and a drawing.
final class CustomView: UIView {
  var size = CGSize(width: -1, height: -1)
  var paint: (CGContext) -> Void = { _ in }

  convenience init(_ frame: CGRect, drawing: @escaping (CGContext) -> Void) {
    self.init(frame: frame)
    (paint, isOpaque) = (drawing, false)
  }

  override var intrinsicContentSize: CGSize { size }
  override func draw(_ rect: CGRect) { UIGraphicsGetCurrentContext().map(paint) }
}

extension Pixels {
  /// The picture of a view's capture, after that has been written as JSON and read again.
  @MainActor init(_ view: UIView, _ flags: String = "--scale 1") throws {
    let capture = try Capture(of: view)
    var renderer = Renderer()
    renderer.assets = capture.assets
    let scene = try Scene(json: JSONEncoder().encode(capture.scene))
    self.init(try renderer.render(scene, options: ExportOptions(flags: flags)))
  }

  /// What some calls draw on 100 × 100 clear pixels.
  init(drawing: (CGContext) -> Void) throws {
    let format = UIGraphicsImageRendererFormat().with { $0.scale = 1 }
    let renderer = UIGraphicsImageRenderer(size: CGSize(width: 100, height: 100), format: format)
    try self.init(renderer.image { drawing($0.cgContext) })
  }

  init(_ image: UIImage) throws { try self.init(file: .init(#require(image.pngData()))) }
}

/// The host is one for all tests. Those that change it run on the main actor, and so one at a time.
@MainActor func onHost<Value>(
  _ change: (inout Hosting.Host.Settings) throws -> Void, _ body: () throws -> Value
) rethrows -> Value {
  let before = Hosting.Host.settings
  defer { Hosting.Host.settings = before }
  try change(&Hosting.Host.settings)
  return try body()
}

@MainActor func reports(of body: () throws -> Void) rethrows -> [String] {
  let said = Locked([String]())
  try onHost({ $0.report = { message in said.withLock { $0.append(message) } } }, body)
  return said.withLock { $0 }
}

let red: [Double] = [255, 0, 0, 255]
let green: [Double] = [0, 255, 0, 255]
let blue: [Double] = [0, 0, 255, 255]
