import CPixels
import ViewTree

extension Canvas {
  /// The kernel keeps four bytes for each pixel, so a larger area is left to Cairo.
  private static let mostCells: Double = 600_000

  /// Fills a shape by the exact area that it covers of each pixel. It gives the rows that it could not
  /// do, which are those where the shape overlaps itself.
  func fillWithoutOverlaps(_ shape: Shape, over area: PixelRect, by map: Affine) -> PixelRect {
    guard let color = shape.fill, shape.isAntialiased, area.area <= Self.mostCells,
      let steps = shape.path.steps(by: map.translated(by: Point(x: 0, y: 1) - area.rect.origin))
    else { return area }
    let rows = pixels_fill_path(
      bitmap.area(area), steps, steps.count, color.pixel(in: colorSpace),
      shape.blendMode == .destinationOut)
    return PixelRect(
      minX: area.minX, minY: area.minY + rows.first, maxX: area.maxX, maxY: area.minY + rows.end)
  }
}

extension Path {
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
