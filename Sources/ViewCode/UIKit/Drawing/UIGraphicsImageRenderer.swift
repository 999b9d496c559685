import Hosting

open class UIGraphicsImageRenderer: NSObject {
  public typealias DrawingActions = (UIGraphicsImageRendererContext) -> Void

  public let format = UIGraphicsImageRendererFormat()

  public init(bounds: CGRect, format: UIGraphicsImageRendererFormat) {
    (self.format.bounds, self.format.opaque) = (bounds, format.opaque)
    if format.scale > 0 { self.format.scale = format.scale }
  }

  public convenience init(bounds: CGRect) { self.init(bounds: bounds, format: .default()) }
  public convenience init(size: CGSize) { self.init(size: size, format: .default()) }

  public convenience init(size: CGSize, format: UIGraphicsImageRendererFormat) {
    self.init(bounds: CGRect(origin: .zero, size: size), format: format)
  }

  /// The image is empty if the renderer has no area, or if the engine refuses what was drawn.
  open func image(actions: DrawingActions) -> UIImage {
    guard
      let context = CGContext(bounds: format.bounds, scale: format.scale, isOpaque: format.opaque)
    else {
      if !format.bounds.isEmpty {
        Host.report("an image of \(format.bounds.size) points is past the limit of a side")
      }
      return UIImage()
    }
    UIGraphicsPushContext(context)
    defer { UIGraphicsPopContext() }
    let drawing = UIGraphicsImageRendererContext(context, format: format)
    actions(drawing)
    return drawing.currentImage
  }

  open func pngData(actions: DrawingActions) -> Data { image(actions: actions).pngData() ?? Data() }

  open func jpegData(withCompressionQuality quality: CGFloat, actions: DrawingActions) -> Data {
    image(actions: actions).jpegData(compressionQuality: quality) ?? Data()
  }
}
