/// What the output shows of one view's coordinates.
struct Viewport {
  /// Holds all that can affect a pixel.
  var visible: Rect
  let toPixels: Projection
  /// The nearest clip, while its edges are parallel to these axes.
  var clip: Rect?

  /// The same, from inside a subview. Nil if the placement collapses the subview.
  @inline(__always)
  func entering(_ placement: Placement) -> Viewport? {
    switch placement {
    case .affine(let map):
      guard let inverse = map.inverse else { return nil }
      return Viewport(
        visible: visible.width < 1e14 ? inverse.apply(to: visible) : .everything,
        toPixels: Projection(map).then(toPixels),
        clip: map.keepsAxes ? clip.map { inverse.apply(to: $0) } : nil)
    case .projected(let projection):
      guard let inverse = projection.inverse else { return nil }
      return Viewport(
        visible: visible.width < 1e14 ? inverse.apply(to: visible) : .everything, toPixels: projection.then(toPixels))
    }
  }

  /// The most pixels that a unit along each axis spans, anywhere in a rectangle.
  func stretch(in rect: Rect) -> Size {
    toPixels.affine?.stretch ?? toPixels.stretch(atMostOf: rect.corners)
  }

  /// About two pixels, which is past any antialiased edge.
  func fringe(near rect: Rect) -> Double {
    let stretch = stretch(in: rect)
    return (2 / min(stretch.width, stretch.height)).clamped(to: 0...1e12)
  }

  /// Moves the edges that are flush with the clip past it. Two antialiased edges in one place would let the
  /// background bleed through.
  func overlappingClip(_ rect: Rect) -> Rect {
    guard let clip, !clip.outset(by: -1e-6).contains(rect), !rect.isEmpty, rect.intersects(clip) else { return rect }
    let (inner, outer) = (clip.outset(by: -1e-6), clip.outset(by: fringe(near: clip)))
    return Rect(
      minX: rect.minX < inner.minX ? min(rect.minX, outer.minX) : rect.minX,
      minY: rect.minY < inner.minY ? min(rect.minY, outer.minY) : rect.minY,
      maxX: rect.maxX > inner.maxX ? max(rect.maxX, outer.maxX) : rect.maxX,
      maxY: rect.maxY > inner.maxY ? max(rect.maxY, outer.maxY) : rect.maxY)
  }
}

extension Projection {
  /// The largest stretch along each axis at any of the points.
  func stretch(atMostOf points: [Point]) -> Size {
    points.map(stretch(at:)).reduce(.zero) { Size(width: max($0.width, $1.width), height: max($0.height, $1.height)) }
  }
}
