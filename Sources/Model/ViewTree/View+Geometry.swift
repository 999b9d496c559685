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

  package var untransformedFrame: Rect { Rect(origin: center - anchorOffset, size: bounds.size) }

  /// The anchor point, measured from the top left corner.
  package var anchorOffset: Point { Point(x: anchorPoint.x * bounds.width, y: anchorPoint.y * bounds.height) }

  /// The view's outline, in zero-origin coordinates.
  package var shape: RoundedRect {
    RoundedRect(Rect(size: bounds.size), radius: cornerRadius, curve: cornerCurve, corners: maskedCorners)
  }

  /// How this view carries its subviews.
  package var subviewSpace: SubviewSpace {
    SubviewSpace(scroll: bounds.origin, anchor: anchorOffset, sublayerTransform: sublayerTransform)
  }

  /// The indices of the subviews from back to front, without plain boxes that lie outside a rectangle of zero-origin
  /// coordinates. Most of a long scroll view is dropped here, where no view has to be copied for it.
  package func drawingOrder(touching visible: Rect) -> [Int] {
    let (window, isFlat) = (visible.offset(by: contentOffset), sublayerTransform == nil)
    var (order, hasDepth): ([Int], Bool) = ([], false)
    for index in subviews.indices where !(isFlat && subviewIsPlainBox(index, outside: window)) {
      order.append(index)
      if subviews[index].zPosition != 0 { hasDepth = true }
    }
    // Swift's sort is stable, so list order settles ties.
    return hasDepth ? order.sorted { subviews[$0].zPosition < subviews[$1].zPosition } : order
  }

  /// It reads stored properties one by one, because any method of the subview would first copy all of it.
  @inline(__always)
  private func subviewIsPlainBox(_ index: Int, outside window: Rect) -> Bool {
    let isBare = subviews[index].subviews.isEmpty && subviews[index].extras.storage == nil
    guard isBare || subviews[index].clipsToBounds, subviews[index].transform.isIdentity else { return false }
    let (size, anchor) = (subviews[index].storedBounds.size, subviews[index].anchorPoint)
    let corner = subviews[index].center - Point(x: anchor.x * size.width, y: anchor.y * size.height)
    return !Rect(origin: corner, size: size).intersects(window)
  }

  /// The map from this view's zero-origin coordinates to its superview's, before it is flattened.
  package func placement(in space: SubviewSpace) -> Transform {
    let position = center - space.scroll
    if transform.isAffine, space.sublayerTransform == nil {
      return Transform(Affine(translation: -anchorOffset).then(transform.affine).translated(by: position))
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
  package var scroll: Point
  package var anchor: Point
  package var sublayerTransform: Transform?

  package init(scroll: Point = .zero, anchor: Point = .zero, sublayerTransform: Transform? = nil) {
    self.scroll = scroll
    self.anchor = anchor
    self.sublayerTransform = sublayerTransform
  }
}
