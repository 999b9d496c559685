/// How an image is cut into columns and rows, and where each goes. Caps keep their size, and what
/// lies between them is stretched or tiled.
package struct ImageSlices: Equatable, Sendable {
  /// A stretch of one axis.
  package struct Interval: Equatable, Sendable {
    package var start, end: Double

    package init(start: Double, end: Double) {
      self.start = start
      self.end = end
    }

    package var length: Double { end - start }
  }

  /// One column or row.
  package struct Span: Equatable, Sendable {
    /// `source` is in the image's pixels.
    package let source: Interval
    /// `target` is in the view's points.
    package let target: Interval
    /// The points after which it repeats. Nil if it is stretched.
    package var period: Double?

    /// The points to a pixel.
    package var scale: Double { (period ?? target.length) / source.length }
  }

  /// The spans are in order, with no gaps between their targets.
  package let columns, rows: [Span]

  /// Gives nil for an image that is scaled as one piece. `source` is the part that shows, in
  /// pixels.
  package init?(of image: Image, showing source: Rect, in frame: Rect) {
    guard let caps = image.caps(of: source.size) else { return nil }
    let tiles = image.capInsets != nil && image.resizingMode == .tile
    columns = Self.spans(
      of: Interval(start: source.minX, end: source.maxX), caps: (caps.left, caps.right),
      center: image.sliceCenter?.width,
      over: Interval(start: frame.minX, end: frame.maxX), scale: image.scale, tiles: tiles)
    rows = Self.spans(
      of: Interval(start: source.minY, end: source.maxY), caps: (caps.top, caps.bottom),
      center: image.sliceCenter?.height,
      over: Interval(start: frame.minY, end: frame.maxY), scale: image.scale, tiles: tiles)
    if columns.isEmpty || rows.isEmpty { return nil }
  }

  private static func spans(
    of source: Interval, caps: (first: Double, last: Double), center: Double?,
    over target: Interval, scale: Double, tiles: Bool
  ) -> [Span] {
    var middle = Interval(start: source.start + caps.first, end: source.end - caps.last)
    // As in Core Animation, an empty centre is one pixel.
    if middle.length < 1e-6 {
      let start = min(middle.start.rounded(.down), source.end - 1)
      middle = Interval(start: max(start, source.start), end: start + 1)
    }
    let first = middle.start - source.start
    let last = source.end - middle.end
    let lastCap = Interval(start: middle.end, end: source.end)
    if let center { middle.end = min(middle.end, middle.start + center) }
    // Caps that do not fit shrink together.
    let unit = min(1 / scale, target.length / max(first + last, 1e-9))
    let between = Interval(start: target.start + first * unit, end: target.end - last * unit)
    let repeats = tiles && middle.length > 1
    return [
      Span(
        source: Interval(start: source.start, end: middle.start),
        target: Interval(start: target.start, end: between.start)),
      Span(source: middle, target: between, period: repeats ? middle.length / scale : nil),
      Span(source: lastCap, target: Interval(start: between.end, end: target.end)),
    ].filter { $0.source.length > 1e-9 && $0.target.length > 1e-9 }
  }
}

extension Image {
  /// The caps in pixels, or nil if the image has none.
  fileprivate func caps(of size: Size) -> EdgeInsets? {
    if let points = capInsets {
      return EdgeInsets(
        top: points.top * scale, left: points.left * scale, bottom: points.bottom * scale,
        right: points.right * scale)
    }
    guard contentsCenter != .unit else { return nil }
    return EdgeInsets(
      top: contentsCenter.minY * size.height, left: contentsCenter.minX * size.width,
      bottom: (1 - contentsCenter.maxY) * size.height, right: (1 - contentsCenter.maxX) * size.width
    )
  }
}

extension Rect {
  /// Where a column meets a row.
  package init(x: ImageSlices.Interval, y: ImageSlices.Interval) {
    self.init(minX: x.start, minY: y.start, maxX: x.end, maxY: y.end)
  }
}
