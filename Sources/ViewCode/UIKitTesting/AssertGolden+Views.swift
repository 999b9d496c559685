import Hosting
@_exported import UIKit
import ViewCapture
import ViewRaster
import ViewRasterTesting

/// A view, a layer or a controller.
@MainActor @preconcurrency public protocol GoldenSubject: AnyObject {}

extension UIView: GoldenSubject {}
extension UIViewController: GoldenSubject {}
extension CALayer: GoldenSubject {}

/// Fails the running test unless a view, a layer or a controller looks like its golden image. Goldens
/// are recorded and reported as those of scenes are. Whatever UIKit would log meanwhile is printed.
///
/// - Parameters:
///   - subject: What to draw. It is made after the device has been chosen, if the call makes it.
///   - golden: The path of a PNG file. A relative one starts at the folder of the calling source file.
///   - device: A name of `render --device`, in place of `UIHost.device`. A controller fills its screen.
///   - size: The size in points. A view without one takes the size that fits its content.
///   - traits: The appearance, the direction and the size classes, in place of the device's.
///   - time: The moment of its animations, in seconds. Without one, it shows as they leave it.
///   - tolerance: How many levels each channel of each pixel may differ by.
///   - fileID: Where a failure is reported.
///   - filePath: Where a failure is reported.
///   - line: Where a failure is reported.
///   - column: Where a failure is reported.
@MainActor @preconcurrency public func assertGolden(
  _ subject: @autoclosure () throws -> any GoldenSubject, matches golden: String,
  device: String? = nil, size: CGSize? = nil,
  traits: UITraitCollection = UITraitCollection(), time: Double? = nil, tolerance: Int = 0,
  fileID: String = #fileID,
  filePath: StaticString = #filePath, line: UInt = #line, column: Int = #column
) {
  let before = Hosting.Host.settings.device
  defer { Hosting.Host.settings.device = before }
  do {
    if let device { try UIHost.use(device: device) }
    let capture = try capture(
      of: subject(), on: Stage(size: size, traits: traits), keepsAnimations: time != nil)
    var (renderer, options) = (Renderer(), ExportOptions())
    (renderer.assets, options.time) = (capture.assets, time)
    if traits.displayScale > 0 { options.scale = traits.displayScale }
    assertGolden(
      capture.scene, matches: golden, options: options, renderer: renderer, tolerance: tolerance,
      fileID: fileID, filePath: filePath, line: line, column: column)
  } catch {
    failTest("\(golden): \(error)", fileID: fileID, filePath: filePath, line: line, column: column)
  }
}

@MainActor private func capture(
  of subject: any GoldenSubject, on given: Stage, keepsAnimations: Bool
) throws -> Capture {
  var stage = given
  func capture(_ layer: CALayer) throws -> Capture {
    try Capture(of: layer, keepsAnimations: keepsAnimations, namesClasses: true)
  }
  if let layer = subject as? CALayer {
    if let size = stage.size { layer.bounds.size = size }
    layer.layoutIfNeeded()
    return try capture(layer)
  }
  let controller = subject as? UIViewController
  if controller != nil, stage.size == nil {
    let insets = Hosting.Host.settings.device.safeAreaInsets
    (stage.size, stage.safeArea) = (
      UIScreen.main.bounds.size,
      UIEdgeInsets(top: insets.top, left: insets.left, bottom: insets.bottom, right: insets.right)
    )
  }
  guard let view = controller?.view ?? subject as? UIView else {
    throw RenderError(.scene, "a \(type(of: subject)) cannot be drawn")
  }
  return try stage.show(view, of: controller) { try capture(view.layer) }
}
