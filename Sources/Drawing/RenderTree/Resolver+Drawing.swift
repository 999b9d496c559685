import Pixels
import ViewTree

extension Resolver {
  /// Whether a view only gathers some items of the drawing that it lies in.
  func continuesDrawing(_ view: borrowing View) -> Bool {
    !view.hasGeometry && path.steps.last ?? 0 < ViewPath.mask
  }

  /// A drawing is cut to its bounds, and its blend modes meet nothing but its own items.
  @inline(never)
  mutating func node(forDrawingOf view: borrowing View, through outer: Viewport) throws -> Node? {
    let (items, bounds, isOwn) = (view.drawing, view.bounds, !continuesDrawing(view))
    let isFlat = items.indices.allSatisfy { index in
      let mode = items[index].blendMode
      return !items[index].hasView && (mode == .normal || (isOwn && !mode.isUnbounded))
    }
    if isFlat { return try node(for: items[...], in: bounds, isCut: isOwn) }

    let clip = Clip(Contour(shape: RoundedRect(Rect(size: bounds.size)), isFixed: true))
    let viewport = isOwn ? clip.viewport(inside: outer) : outer
    var nodes: [Node?] = []
    var start = 0
    for (index, item) in items.enumerated() where item.hasView || item.blendMode != .normal {
      if start < index {
        nodes.append(try node(for: items[start..<index], in: bounds, isCut: false))
      }
      start = index + 1
      nodes += try parts(of: item).map { try blendedNode(for: $0, in: bounds, through: viewport) }
      nodes.append(try node(forViewOf: item, at: index, scroll: bounds.origin, through: viewport))
    }
    nodes.append(try node(for: items[start...], in: bounds, isCut: false))
    let drawn = nodes.compactMap { $0 }
    let isolation =
      isOwn && drawn.contains { $0.group?.meetsBackdrop == true } ? [Opacity(alpha: 1)] : []
    let whole = Node(drawn, effects: isolation, visible: viewport.visible)
    return isOwn ? whole.flatMap { Node([$0], effects: [clip], visible: viewport.visible) } : whole
  }

  func parts(of shape: Shape) throws(RenderError) -> [Shape] {
    let passes = shape.isTrimmed ? max(1, shape.trims.count) : 0
    if passes > 0 {
      try budget.spend(2000 * Double(passes * shape.path.segments.count), on: .paths)
    }
    return shape.fillAndLine
  }

  private func node(for items: ArraySlice<Shape>, in bounds: Rect, isCut: Bool) throws -> Node {
    var shapes: [Shape] = []
    for shape in items {
      if shape.isTrimmed || shape.hasGradient {
        shapes += try parts(of: shape)
      } else {
        shapes.append(shape)
      }
    }
    return Node(.shapes(Drawing(shapes, in: bounds, isCut: isCut)))
  }

  /// The part is a fill or a line. Its opacity is applied last, as a view's is.
  private func blendedNode(for part: Shape, in bounds: Rect, through viewport: Viewport) throws
    -> Node?
  {
    guard part.blendMode != .normal else { return try node(for: [part], in: bounds, isCut: false) }
    var solid = part
    solid.blendMode = .normal
    (solid.strokeStart, solid.strokeEnd) = (0, 1)
    (solid.fill, solid.stroke) = (
      part.fill?.withAlphaComponent(1), part.stroke?.withAlphaComponent(1)
    )
    let shape = try node(for: [solid], in: bounds, isCut: false)
    let blend = Blend(mode: part.blendMode, stencil: part.blendMode.isUnbounded ? shape : nil)
    let opacity = Opacity(alpha: (part.fill ?? part.stroke)?.alpha ?? 0)
    return Node([shape], effects: [opacity, blend], visible: viewport.visible)
  }

  private mutating func node(
    forViewOf item: Shape, at index: Int, scroll: Point, through outer: Viewport
  )
    throws -> Node?
  {
    guard let view = item.view else { return nil }
    let clip = item.path.segments.isEmpty ? nil : PathClip.effect(cuttingTo: item, scroll: scroll)
    let viewport = clip?.viewport(inside: outer) ?? outer
    guard !viewport.visible.isEmpty else { return nil }
    path.steps.append(ViewPath.step(ofDrawn: index))
    defer { path.steps.removeLast() }
    let inner = try node(for: view, in: SubviewSpace(scroll: scroll), through: viewport)
    guard let inner, let clip else { return inner }
    return Node([inner], effects: [clip], visible: viewport.visible)
  }
}
