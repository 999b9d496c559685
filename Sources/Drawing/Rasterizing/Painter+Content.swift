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
      try paint(image, on: surface.canvas, by: map)
    case .glyphs(let marks, let clip):
      try surface.paint(within: clip, by: map) { try $0.canvas.draw(marks, by: map) }
    case .shapes(let drawing):
      try surface.paint(within: drawing.clip, by: map) {
        try paint(drawing, on: $0.canvas, by: map)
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

  private func paint(_ image: PlacedImage, on canvas: Canvas, by map: Affine) throws {
    let texture = textures[image.index]
    if let slices = image.slices {
      return try canvas.draw(texture, in: slices, edges: image.edges, by: map, style: image.style)
    }
    try canvas.draw(
      texture, in: image.frame, cutTo: image.crop, edges: image.edges, by: map, style: image.style)
  }

  private func paint(_ drawing: Drawing, on canvas: Canvas, by map: Affine) throws {
    let scrolled = Affine(translation: -drawing.scroll).then(map)
    guard let visible = canvas.visibleRect(by: scrolled) else { return }
    let target =
      drawing.isIsolated
      ? try canvas.offscreen(canvas.pixels(touching: drawing.extent, by: map)) : canvas
    for measured in drawing.shapes where measured.extent.intersects(visible) {
      try target.draw(measured.shape, by: scrolled)
    }
    if drawing.isIsolated { canvas.draw(target.bitmap) }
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
