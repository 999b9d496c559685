import Pixels
import ViewTree

/// Cuts a group to an outline. It is its group's only effect.
package struct Clip: Effect, Equatable {
  package let contour: Contour

  package init(_ contour: Contour) { self.contour = contour }

  package var clip: Contour? { contour }
  package var onlyScalesAlpha: Bool { true }

  /// Only what lies within the edge, or under its antialiasing, can show.
  package func viewport(inside outer: Viewport) -> Viewport {
    let rect = contour.shape.rect
    var viewport = outer
    viewport.visible = outer.visible.intersection(rect.outset(by: outer.fringe(near: rect)))
    return viewport
  }

  /// Nothing lies outside.
  package func extent(around input: Rect) -> Rect { input.intersection(contour.shape.rect) }

  package func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine,
    paintInput: (Surface, Affine) throws -> Void
  ) throws {
    if input.meetsBackdrop { return try paintInPlace(on: surface, by: map, paintInput) }
    try surface.paint(within: contour.shape, by: map) { try paintInput($0, map) }
  }

  /// The input is painted where it can meet the backdrop, and what lay outside the edge is put
  /// back.
  @inline(never)
  private func paintInPlace(
    on surface: Surface, by map: Affine, _ paintInput: (Surface, Affine) throws -> Void
  ) throws {
    guard let inner = surface.narrowed(to: contour.shape.rect, by: map) else { return }
    let rim = inner.canvas.clip.subtracting(inner.canvas.solidPixels(of: contour.shape, by: map))
    let saved = try rim.map { try inner.canvas.clipped(to: $0).copy() }
    try paintInput(inner, map)
    for before in saved { try restore(before, on: inner.canvas, by: map) }
  }

  private func restore(_ before: Canvas, on canvas: Canvas, by map: Affine) throws(RenderError) {
    let inside = try canvas.offscreen(before.clip)
    inside.fill(with: .black)
    try inside.mask(with: contour.shape, by: map)
    before.replace(with: canvas.bitmap, through: inside.bitmap)
    inside.fill(with: .black)
    canvas.clipped(to: before.clip).replace(with: before.bitmap, through: inside.bitmap)
  }
}
