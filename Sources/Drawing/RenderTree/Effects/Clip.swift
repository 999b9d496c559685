import ViewTree

/// Cuts a group to an outline. It is its group's only effect.
package struct Clip: Effect {
  /// What is kept.
  package let contour: Contour

  /// Makes a clip.
  package init(_ contour: Contour) { self.contour = contour }

  package func viewport(inside outer: Viewport) -> Viewport {
    let rect = contour.shape.rect
    var viewport = outer
    viewport.visible = outer.visible.intersection(rect.outset(by: outer.fringe(near: rect)))
    return viewport
  }

  package func extent(around input: Rect) -> Rect { input.intersection(contour.shape.rect) }

  package func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine, paintInput: (Surface, Affine) throws -> Void
  ) throws {
    try surface.paint(within: contour.shape, by: map) { try paintInput($0, map) }
  }
}
