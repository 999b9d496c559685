import Pixels
import RenderTree
import ViewTree

extension Painter {
  /// `map` leads from the node's own coordinates.
  func paintContent(of node: borrowing Node, on surface: Surface, by map: Affine) throws {
    if let group = node.group { return try paint(group, over: node.extent, on: surface, by: map) }
    let area = min(
      node.extent.width * node.extent.height * abs(map.determinant), surface.canvas.clip.area)
    // Charging each small leaf would show in the time of a scene of many.
    if area > 256 { try surface.canvas.budget.spend(area / 2, on: .painting) }
    try paint(leaf: node.content, on: surface, by: map)
  }

  /// Kept apart, so that its locals are not on the stack at every level of a deep tree.
  @inline(never)
  private func paint(leaf: borrowing Node.Content, on surface: Surface, by map: Affine) throws {
    switch leaf {
    case .box(let box):
      try surface.canvas.fill(
        box.shape, by: map, with: box.color, border: box.border, borderWidth: box.borderWidth)
    case .fill(let fill):
      try paint(fill, on: surface, by: map)
    case .image(let image):
      try surface.canvas.draw(
        textures[image.index], in: image.frame, edges: image.edges, by: map, style: image.style)
    case .glyphs(let marks, let clip):
      try surface.paint(within: clip, by: map) { try $0.canvas.draw(marks, by: map) }
    case .shapes(let drawing):
      let scrolled = Affine(translation: -drawing.scroll).then(map)
      try surface.paint(within: drawing.clip, by: map) {
        try paint(drawing.shapes, on: $0, by: scrolled)
      }
    case .backdrop(let contour):
      try surface.paintBackdrop(in: contour.shape, by: map)
    case .group:
      break
    }
  }

  private func paint(_ fill: Fill, on surface: Surface, by map: Affine) throws {
    func flood(_ surface: Surface) throws {
      if fill.color.alpha > 0 { surface.canvas.fill(with: fill.color) }
      guard let gradient = fill.gradient else { return }
      try surface.canvas.fill(
        with: gradient, by: Affine(a: fill.size.width, d: fill.size.height).then(map))
    }
    if fill.floods { return try flood(surface) }
    guard fill.gradient != nil else {
      return try surface.canvas.fill(fill.contour.shape, by: map, with: fill.color)
    }
    try surface.paint(within: fill.contour.shape, by: map, flood)
  }

  private func paint(_ shapes: [MeasuredShape], on surface: Surface, by map: Affine) throws {
    guard let visible = surface.canvas.visibleRect(by: map) else { return }
    for measured in shapes where measured.extent.intersects(visible) {
      try surface.canvas.draw(measured.shape, by: map)
    }
  }
}

extension Surface {
  fileprivate func paint(within clip: Rect?, by map: Affine, _ body: (Surface) throws -> Void)
    throws
  {
    guard let clip else { return try body(self) }
    try paint(within: RoundedRect(clip), by: map, body)
  }
}
