import RenderTree
import ViewTree

/// What a plan knows of the ancestors of a node, in the node's coordinates.
struct Surroundings {
  var viewport: Viewport
  /// The nearest clip, while its edges are parallel to these axes.
  var clip: Rect?
  let seams: Seams?
  private(set) var depth = 0
  /// How many rows away their effects look, one after another.
  var reach = 0.0

  /// The same, from inside a child. Nil if the placement collapses the child.
  func entering(_ placement: Placement) -> Surroundings? {
    guard let inside = viewport.entering(placement) else { return nil }
    var inner = Surroundings(viewport: inside, seams: seams, depth: depth + 1, reach: reach)
    if let clip, case .affine(let map) = placement, map.keepsAxes {
      inner.clip = map.inverse?.apply(to: clip)
    }
    return inner
  }

  /// The same, inside a clip whose edges were at `bounds` before they were moved.
  func clipped(by effect: Clip, at bounds: Rect) -> Surroundings {
    var inner = self
    inner.viewport = effect.viewport(inside: viewport)
    inner.clip = clip?.intersection(bounds) ?? bounds
    return inner
  }

  /// Moves the edges that are flush with the clip past it. Two antialiased edges in one place would
  /// let the background bleed through.
  private func overlappingClip(_ rect: Rect) -> Rect {
    guard let clip, !rect.isEmpty, rect.intersects(clip) else { return rect }
    let inner = clip.outset(by: -1e-6)
    if inner.contains(rect) { return rect }
    let outer = clip.outset(by: viewport.fringe(near: clip))
    return Rect(
      minX: rect.minX < inner.minX ? min(rect.minX, outer.minX) : rect.minX,
      minY: rect.minY < inner.minY ? min(rect.minY, outer.minY) : rect.minY,
      maxX: rect.maxX > inner.maxX ? max(rect.maxX, outer.maxX) : rect.maxX,
      maxY: rect.maxY > inner.maxY ? max(rect.maxY, outer.maxY) : rect.maxY)
  }

  func moved(_ contour: Contour) -> Contour {
    var result = contour
    result.shape = moved(contour.shape, isFixed: contour.isFixed)
    return result
  }

  /// An outline with its edges where they paint cleanly. Only a plain rectangle can move past a
  /// clip without showing it.
  func moved(_ shape: RoundedRect, isFixed: Bool) -> RoundedRect {
    var rect = shape.radius == 0 && !isFixed ? overlappingClip(shape.rect) : shape.rect
    if let seams, let toPixels = viewport.toPixels.affine {
      rect = seams.closed(around: rect, toPixels: toPixels)
    }
    return RoundedRect(rect, radius: shape.radius, curve: shape.curve, corners: shape.corners)
  }
}
