import ViewTree

/// A drawing that can be drawn many times.
public final class CGLayer {
  public let size: CGSize
  public let context: CGContext?

  /// Its y points the way that it does in the other context.
  public init?(_ context: CGContext, size: CGSize, auxiliaryInfo: CFDictionary?) {
    guard size.width > 0, size.height > 0 else { return nil }
    (self.size, self.context) = (
      size, CGContext(recordingIn: Rect(size: size.value), scale: context.scale)
    )
  }
}

extension CGContext {
  public func draw(_ layer: CGLayer, at point: CGPoint) {
    draw(layer, in: CGRect(origin: point, size: layer.size))
  }

  public func draw(_ layer: CGLayer, in rect: CGRect) {
    guard let recording = layer.context?.recording else { return }
    var view = View(frame: Rect(size: layer.size.value))
    view.drawing = recording.items
    draw(view, in: rect.value, assets: recording.assets)
  }
}
