import ViewTree

extension Canvas {
  /// Draws an image in columns and rows, with its antialiased edge at `edges`.
  ///
  /// Each part sees only its own pixels, and reaches on under the next, which takes its place along
  /// their border. So nothing bleeds in, and nothing shows through.
  package func draw(
    _ texture: Texture, in slices: ImageSlices, edges: Rect, by map: Affine, style: ImageStyle
  ) throws(RenderError) {
    let area = pixels(touching: edges, by: map)
    guard !area.isEmpty, let pixel = map.inverse?.apply(to: Rect.unit).size else { return }
    let all = edges.outset(x: 2 * pixel.width, y: 2 * pixel.height)
    let across = ImageSlices.Interval(start: all.minX, end: all.maxX)
    let down = ImageSlices.Interval(start: all.minY, end: all.maxY)
    var opaque = style
    opaque.alpha = 1
    let whole = try offscreen(area)
    for (row, height) in slices.rows.reaching(down, overlap: 2 * pixel.height) {
      try whole.replace(Rect(x: across, y: height), by: map) { strip throws(RenderError) in
        for (column, width) in slices.columns.reaching(across, overlap: 2 * pixel.width) {
          let region = Rect(x: width, y: height).outset(x: 0, y: 2 * pixel.height)
          try strip.replace(region, by: map) { part throws(RenderError) in
            try part.fill(with: texture, column: column, row: row, by: map, style: opaque)
          }
        }
      }
    }
    try whole.mask(with: RoundedRect(edges), by: map)
    draw(whole.bitmap, alpha: style.alpha)
  }

  /// Puts what `body` paints in place of what lies in a rectangle.
  private func replace(_ rect: Rect, by map: Affine, _ body: (Canvas) throws(RenderError) -> Void)
    throws(RenderError)
  {
    let area = pixels(touching: rect, by: map)
    guard !area.isEmpty else { return }
    let painted = try offscreen(area)
    try body(painted)
    try replace(RoundedRect(rect), by: map, with: painted.bitmap)
  }

  /// Fills the clip from one part, whose edge pixels reach outwards.
  private func fill(
    with texture: Texture, column: ImageSlices.Span, row: ImageSlices.Span, by map: Affine,
    style: ImageStyle
  ) throws(RenderError) {
    let source = Rect(x: column.source, y: row.source)
    let target = Rect(x: column.target, y: row.target)
    let first = Rect(
      origin: target.origin,
      size: Size(width: column.period ?? target.width, height: row.period ?? target.height))
    let repeats = (across: column.period != nil, down: row.period != nil)
    guard let visible = visibleRect(by: map) else { return }
    guard repeats.across || repeats.down else {
      let frame = Affine(from: source, to: target).apply(to: Rect(size: texture.size))
      return try draw(texture, in: frame, cutTo: source, edges: visible, by: map, style: style)
    }
    let tiling = try Tiling(of: texture, part: source, at: first, by: map, budget: budget)
    let wanted = visible.intersection(target)
    guard let (tiled, frame) = try tiling.texture(covering: wanted.isEmpty ? first : wanted) else {
      return
    }
    try draw(tiled, in: frame, edges: visible, by: map, style: style)
  }
}

extension [ImageSlices.Span] {
  /// Each span with the stretch that it paints: from its start to a little past the next one's.
  fileprivate func reaching(_ all: ImageSlices.Interval, overlap: Double) -> [(
    ImageSlices.Span, ImageSlices.Interval
  )] {
    enumerated().map { index, span in
      var room = span.target
      room.start = index == 0 ? all.start : room.start
      room.end = index == count - 1 ? all.end : room.end + overlap
      return (span, room)
    }
  }
}
