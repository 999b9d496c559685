import CPixels
import ViewTree

extension Canvas {
  /// The kernel keeps four bytes for each pixel, so a larger area is left to Cairo.
  private static let mostCells: Double = 600_000

  /// Fills a shape by the exact area that it covers of each pixel. It gives the rows that it could not
  /// do, which are those where the shape overlaps itself.
  func fillWithoutOverlaps(_ shape: Shape, over area: PixelRect, by map: Affine) -> PixelRect {
    guard let color = shape.fill, shape.isAntialiased, area.area <= Self.mostCells,
      let steps = shape.path.steps(by: map, forCellsOf: area)
    else { return area }
    let rows = pixels_fill_path(
      bitmap.area(area), steps, steps.count, color.pixel(in: colorSpace),
      shape.blendMode == .destinationOut)
    return PixelRect(
      minX: area.minX, minY: area.minY + rows.first, maxX: area.maxX, maxY: area.minY + rows.end)
  }

  /// Draws a line with round caps and joins as all that lies near its path. It gives the rows that
  /// it leaves to an outline, which is better for few segments, a hairline or a very wide pen.
  func strokeByDistance(_ shape: Shape, over area: PixelRect, by map: Affine) throws(RenderError)
    -> PixelRect
  {
    let radius = shape.lineWidth / 2 * map.stretch.width
    guard let color = shape.stroke, shape.lineCap == .round, shape.lineJoin == .round,
      shape.dash.isEmpty, shape.isAntialiased, map.keepsCircles, (0.5...48).contains(radius),
      shape.path.segments.count >= 16, area.width <= PIXELS_FURTHEST_POINT
    else { return area }
    let pen = RoundStroke(
      radius: Float(radius), color: color.pixel(in: colorSpace),
      erases: shape.blendMode == .destinationOut)
    var rest = area
    for band in area.bands(ofHeight: Int(Self.mostCells) / max(area.width, 64)) {
      try budget.checkDeadline()
      guard let steps = shape.path.steps(by: map, forCellsOf: band) else { break }
      var work: Int64 = 0
      pixels_stroke_path(bitmap.area(band), steps, steps.count, pen, &work)
      try budget.spend(3 * Double(work) + 10 * Double(steps.count) + band.area / 16, on: .paths)
      guard work <= PIXELS_MOST_STROKE_WORK else { break }
      rest.minY = band.maxY
    }
    return rest
  }
}

extension Path {
  /// An area's cells start a row above it.
  fileprivate func steps(by map: Affine, forCellsOf area: PixelRect) -> [PathStep]? {
    steps(by: map.translated(by: Point(x: 0, y: 1) - area.rect.origin))
  }

  /// Gives nil if a point lies too far off for the kernel's precision.
  func steps(by map: Affine) -> [PathStep]? {
    var isNear = true
    let steps = [PathStep](unsafeUninitializedCapacity: 3 * segments.count) { buffer, count in
      func add(_ kind: PathStepKind, _ given: Point) {
        let point = map.apply(to: given)
        isNear = isNear && abs(point.x) + abs(point.y) < Double(PIXELS_FURTHEST_POINT)
        buffer[count] = PathStep(kind: kind, x: Float(point.x), y: Float(point.y))
        count += 1
      }
      for segment in segments {
        switch segment {
        case .move(let to): add(.move, to)
        case .line(let to): add(.line, to)
        case .curve(let first, let second, let to):
          add(.handle, first)
          add(.handle, second)
          add(.line, to)
        case .close:
          buffer[count] = PathStep(kind: .close, x: 0, y: 0)
          count += 1
        }
      }
    }
    return isNear ? steps : nil
  }
}
