extension View {
  /// The box around the view in its superview's coordinates, under the affine part of `transform`.
  ///
  /// Setting it gives the frame that the view has before `transform`.
  public var frame: Rect {
    get {
      Affine(translation: -anchorOffset).then(transform.affine).translated(by: center).apply(
        to: Rect(size: bounds.size))
    }
    set {
      let box = newValue.standardized
      bounds.size = box.size
      center = box.origin + anchorOffset
    }
  }

  /// The frame that the view would have without `transform`.
  package var untransformedFrame: Rect {
    get { Rect(origin: center - anchorOffset, size: bounds.size) }
    set { frame = newValue }
  }

  /// The anchor point, measured from the top left corner.
  package var anchorOffset: Point {
    Point(x: anchorPoint.x * bounds.width, y: anchorPoint.y * bounds.height)
  }

  /// The view's outline, in zero-origin coordinates.
  package var roundedBounds: RoundedRect {
    RoundedRect(
      Rect(size: bounds.size), radius: cornerRadius, curve: cornerCurve, corners: maskedCorners)
  }

  package var subviewSpace: SubviewSpace {
    SubviewSpace(scroll: bounds.origin, anchor: anchorOffset, sublayerTransform: sublayerTransform)
  }

  /// The indices of the subviews from back to front, without some that cannot touch a rectangle of
  /// zero-origin coordinates.
  package func drawingOrder(touching visible: Rect) -> [Int] {
    subviews.drawingOrder(
      touching: sublayerTransform == nil ? visible.offset(by: contentOffset) : .everything)
  }

  /// The map from this view's zero-origin coordinates to its superview's, before it is flattened.
  package func placement(in space: SubviewSpace) -> Transform {
    let position = center - space.scroll
    if transform.isAffine, space.sublayerTransform == nil {
      return Transform(
        Affine(translation: -anchorOffset).then(transform.affine).translated(by: position))
    }
    let placed = Transform.translate(-anchorOffset.x, -anchorOffset.y).then(transform)
      .then(.translate(position.x, position.y, zPosition))
    guard let shared = space.sublayerTransform else { return placed }
    return placed.then(.translate(-space.anchor.x, -space.anchor.y)).then(shared)
      .then(.translate(space.anchor.x, space.anchor.y))
  }
}

/// What a superview adds to the placement of each of its subviews. The default is the window's.
package struct SubviewSpace: Sendable {
  /// The origin of the superview's bounds.
  package var scroll: Point
  /// The superview's anchor point, from its top left corner.
  package var anchor: Point
  package var sublayerTransform: Transform?

  /// Makes a space; by default the window's.
  package init(scroll: Point = .zero, anchor: Point = .zero, sublayerTransform: Transform? = nil) {
    self.scroll = scroll
    self.anchor = anchor
    self.sublayerTransform = sublayerTransform
  }
}
