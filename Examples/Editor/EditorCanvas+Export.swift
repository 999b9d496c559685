import UIKit

// The two ways in which apps export a canvas on the phone.
extension EditorCanvas {
  func imageOfLayer(scale: CGFloat) -> UIImage {
    renderer(scale: scale).image { layer.render(in: $0.cgContext) }
  }

  func imageByHand(scale: CGFloat) -> UIImage {
    renderer(scale: scale).image { drawing in
      if let image = photo.image {
        let zoom = max(bounds.width / image.size.width, bounds.height / image.size.height)
        let spare = CGSize(
          width: zoom * image.size.width - bounds.width,
          height: zoom * image.size.height - bounds.height)
        image.draw(in: bounds.insetBy(dx: -spare.width / 2, dy: -spare.height / 2))
      }
      for case let sticker as UIImageView in stickerSheet.subviews {
        drawing.cgContext.saveGState()
        drawing.cgContext.concatenate(absoluteTransform(of: sticker))
        sticker.image?.draw(in: sticker.bounds)
        drawing.cgContext.restoreGState()
      }
      caption.drawText(in: caption.frame)
    }
  }

  private func renderer(scale: CGFloat) -> UIGraphicsImageRenderer {
    layoutIfNeeded()
    let format = UIGraphicsImageRendererFormat()
    format.scale = scale
    return UIGraphicsImageRenderer(bounds: bounds, format: format)
  }

  /// The map from a view's bounds to those of the canvas.
  private func absoluteTransform(of view: UIView) -> CGAffineTransform {
    guard view !== self, let superview = view.superview else { return .identity }
    let (box, anchor) = (view.bounds, view.layer.anchorPoint)
    return CGAffineTransform(
      translationX: -box.minX - anchor.x * box.width, y: -box.minY - anchor.y * box.height
    )
    .concatenating(view.transform)
    .concatenating(CGAffineTransform(translationX: view.center.x, y: view.center.y))
    .concatenating(absoluteTransform(of: superview))
  }
}
