// Nothing in this folder can change a picture. It is there so that view code compiles.

/// What tells Core Animation how to save work. An export always has smooth edges and its full resolution.
package struct RenderingHints {
  var shouldRasterize = false, allowsEdgeAntialiasing = false,
    drawsAsynchronously = false
  var rasterizationScale: CGFloat = 1
  var minificationFilter = CALayerContentsFilter.linear
  var actions: [String: any CAAction]?
}

extension CALayer {
  public var shouldRasterize: Bool {
    get { hints.shouldRasterize }
    set { hints.shouldRasterize = newValue }
  }
  public var rasterizationScale: CGFloat {
    get { hints.rasterizationScale }
    set { hints.rasterizationScale = newValue }
  }
  public var allowsEdgeAntialiasing: Bool {
    get { hints.allowsEdgeAntialiasing }
    set { hints.allowsEdgeAntialiasing = newValue }
  }
  public var drawsAsynchronously: Bool {
    get { hints.drawsAsynchronously }
    set { hints.drawsAsynchronously = newValue }
  }
  public var minificationFilter: CALayerContentsFilter {
    get { hints.minificationFilter }
    set { hints.minificationFilter = newValue }
  }
  public var actions: [String: any CAAction]? {
    get { hints.actions }
    set { hints.actions = newValue }
  }
}
