import Pixels

extension Painter {
  /// Image, text, drawing.
  func paintContents(_ details: Layer.Details, by map: Affine) throws {
    if let image = details.image {
      try canvas.draw(textures[image.index], in: image.frame, edges: image.edges, by: map, style: image.style)
    }
    if let (marks, clip) = details.text {
      try within(clip, by: map) { painter in
        try painter.paint(marks.shapes, by: map)
        for (texture, frame, alpha) in marks.emoji {
          try painter.canvas.draw(texture, in: frame, edges: frame, by: map, style: ImageStyle(alpha: alpha))
        }
      }
    }
    if let drawing = details.drawing {
      try within(drawing.clip, by: map) {
        try $0.paint(drawing.shapes, by: Affine(translation: -drawing.scroll).then(map))
      }
    }
  }

  private func paint(_ shapes: [(shape: Shape, extent: Rect)], by map: Affine) throws {
    guard let visible = canvas.visibleRect(by: map) else { return }
    for (shape, extent) in shapes where extent.intersects(visible) {
      try canvas.draw(shape, by: map, deadline: deadline)
    }
  }

  private func within(_ clip: Rect?, by map: Affine, _ body: (Painter) throws -> Void) throws {
    guard let clip else { return try body(self) }
    try within(RoundedRect(clip), by: map, body)
  }
}
