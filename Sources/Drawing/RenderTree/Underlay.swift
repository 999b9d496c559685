import Pixels
import ViewTree

/// A canvas under the one being painted, and those under it in turn. A backdrop blur sees them all.
final class Underlay: Sendable {
  private let canvas: Canvas
  private let below: Underlay?
  /// The map from the canvas above to this one, where that is a plane under perspective.
  private let projection: Projection?

  init(_ canvas: Canvas, over below: Underlay?, projection: Projection? = nil) {
    self.canvas = canvas
    self.below = below
    self.projection = projection
  }

  /// Draws the whole stack. Past the edge of the picture its outermost pixels repeat, so that a
  /// blur does not fade there.
  func flatten(onto target: Canvas) throws(RenderError) {
    if let projection {
      let seen = projection.apply(to: target.clip.rect, within: canvas.bounds.rect.outset(by: 1024))
      let flat = try target.offscreen(PixelRect(covering: seen).outset(x: 1, y: 1))
      try Underlay(canvas, over: below).flatten(onto: flat)
      return target.warp(flat.bitmap, toSource: projection)
    }
    try below?.flatten(onto: target)
    target.draw(canvas.bitmap)
    if below == nil { target.bitmap.extendEdges(of: canvas.bounds.intersection(target.clip)) }
  }

  /// The bounds of the lowest canvas, unless a projection lies between.
  var pictureBounds: PixelRect? {
    guard projection == nil else { return nil }
    return below == nil ? canvas.bounds : below?.pictureBounds
  }
}
