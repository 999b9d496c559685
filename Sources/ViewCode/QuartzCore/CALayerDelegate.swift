public protocol CALayerDelegate: AnyObject {
  func display(_ layer: CALayer)
  func draw(_ layer: CALayer, in ctx: CGContext)
  func layerWillDraw(_ layer: CALayer)
  func layoutSublayers(of layer: CALayer)
  func action(for layer: CALayer, forKey event: String) -> (any CAAction)?
}

// Each of them is optional.
extension CALayerDelegate {
  public func display(_ layer: CALayer) { layer.record() }
  public func draw(_ layer: CALayer, in ctx: CGContext) {}
  public func layerWillDraw(_ layer: CALayer) {}
  public func layoutSublayers(of layer: CALayer) {}
  public func action(for layer: CALayer, forKey event: String) -> (any CAAction)? { nil }
}

/// The view that a layer backs, which follows changes that are made to the layer itself.
package protocol LayerOwner: AnyObject {
  func layerDidChangeBounds(from old: CGRect)
  func layerDidMove()
  /// Tells of a change that `UIView.animate` may animate.
  func layerDidChange(
    _ key: String, from old: @autoclosure () -> Any, to new: @autoclosure () -> Any)
}
