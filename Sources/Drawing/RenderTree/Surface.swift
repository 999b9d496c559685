import Pixels
import ViewTree

/// Where nodes are painted: a canvas, and what an effect has to know of its surroundings.
package struct Surface: Sendable {
  /// The pixels that may change.
  package var canvas: Canvas
  /// How many planes under perspective the canvas is inside.
  package private(set) var planeDepth = 0
  /// What lies under the canvas, if it is offscreen.
  var below: Underlay?
  /// What the nearest `Backdrop` has taken.
  var backdrop: Backdrop.Taken?
  /// The shadows around the canvas, while nothing else that spreads paint lies between them.
  var shadows: NestedShadows?
  /// Whether only the alpha of what is painted is wanted, for a shadow.
  var isSilhouette = false

  package init(_ canvas: Canvas) { self.canvas = canvas }

  /// A transparent surface over this one, in the same coordinates. Nil for an empty area.
  package func offscreen(over area: PixelRect) throws(RenderError) -> Surface? {
    guard !area.isEmpty else { return nil }
    var surface = self
    surface.canvas = try canvas.offscreen(area)
    surface.below = Underlay(canvas, over: below)
    return surface
  }

  /// A transparent surface for a plane, which `projection` lays on this one.
  package func plane(over area: PixelRect, projection: Projection) throws(RenderError) -> Surface {
    var surface = self
    surface.canvas = try canvas.offscreen(area)
    surface.below = Underlay(canvas, over: below, projection: projection)
    surface.planeDepth += 1
    surface.shadows = nil
    return surface
  }

  /// Cuts what `body` paints to a shape. An antialiased edge is applied once, to all of it, so that
  /// nothing bleeds through.
  package func paint(within shape: RoundedRect, by map: Affine, _ body: (Surface) throws -> Void)
    throws
  {
    guard let inner = narrowed(to: shape.rect, by: map) else { return }
    if canvas.solidPixels(of: shape, by: map).contains(inner.canvas.clip) { return try body(inner) }
    guard let layer = try offscreen(over: inner.canvas.clip) else { return }
    try body(layer)
    try layer.canvas.mask(with: shape, by: map)
    canvas.draw(layer.canvas.bitmap)
  }

  /// The same surface, with fewer pixels that may change.
  package func clipped(to area: PixelRect) -> Surface {
    var inner = self
    inner.canvas = canvas.clipped(to: area)
    return inner
  }

  /// Clipped to the pixels that a rectangle touches. Nil if there are none.
  func narrowed(to rect: Rect, by map: Affine) -> Surface? {
    let inner = clipped(to: canvas.pixels(touching: rect, by: map))
    return inner.canvas.clip.isEmpty ? nil : inner
  }
}
