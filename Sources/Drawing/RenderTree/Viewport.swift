import ViewTree

/// What the output shows of one node's coordinates.
package struct Viewport: Equatable, Sendable {
  /// Holds all that can affect a pixel.
  package var visible: Rect
  /// The map from the node's coordinates to the output's pixels.
  package let toPixels: Projection

  /// Makes the viewport of a root's superview.
  package init(visible: Rect, toPixels: Projection) {
    self.visible = visible
    self.toPixels = toPixels
  }

  /// The same, from inside a child. Nil if the placement collapses the child.
  @inline(__always)
  package func entering(_ placement: Placement) -> Viewport? {
    let isBounded = visible.width < 1e14
    switch placement {
    case .inPlace:
      return self
    case .affine(let map):
      guard let inverse = map.inverse else { return nil }
      let inside = isBounded ? inverse.apply(to: visible) : .everything
      return Viewport(visible: inside, toPixels: Projection(map).then(toPixels))
    case .projected(let projection):
      guard let inverse = projection.inverse else { return nil }
      let inside = isBounded ? inverse.apply(to: visible) : .everything
      return Viewport(visible: inside, toPixels: projection.then(toPixels))
    }
  }

  /// The most pixels that a unit along each axis spans, anywhere in a rectangle.
  package func stretch(in rect: Rect) -> Size {
    toPixels.affine?.stretch ?? toPixels.stretch(atMostOf: rect.corners)
  }

  /// The most pixels that a distance spans, anywhere in a rectangle.
  func pixels(spannedBy distance: Double, in rect: Rect) -> Double {
    guard distance > 0, !rect.isEmpty else { return 0 }
    let stretch = stretch(in: rect)
    return distance * max(stretch.width, stretch.height)
  }

  /// A distance of about two pixels, which is past any antialiased edge.
  package func fringe(near rect: Rect) -> Double {
    let stretch = stretch(in: rect)
    return (2 / min(stretch.width, stretch.height)).clamped(to: 0...1e12)
  }
}
