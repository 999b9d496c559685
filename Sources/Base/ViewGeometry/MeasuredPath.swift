/// A path as a line that can be walked along. A move between subpaths has no length.
package struct MeasuredPath: Sendable {
  private struct Step {
    let from, to: Point
    /// The distance along the path at `to`.
    let end: Double
  }

  private var steps: [Step] = []

  /// The lines that stand for one curve.
  package static let linesPerCurve = 48

  package init(_ path: Path) {
    for (start, segments) in path.runs {
      var pen = start
      for segment in segments {
        for point in segment == .close ? [start] : segment.steps(from: pen) where point != pen {
          steps.append(Step(from: pen, to: point, end: length + (point - pen).length))
          pen = point
        }
      }
    }
  }

  package var length: Double { steps.last?.end ?? 0 }
  package var points: [Point] { steps.flatMap { [$0.from, $0.to] } }

  /// The point at a distance. Past either end, the path goes straight on.
  package func point(at distance: Double) -> Point {
    guard !steps.isEmpty else { return .zero }
    let step = steps[min(steps.partitionPoint { $0.end < distance }, steps.count - 1)]
    let ahead = step.to - step.from
    return step.to + ahead * ((distance - step.end) / ahead.length)
  }

  /// The map that lays the origin at a distance, with its x axis along the path. The direction is
  /// that of the chord `reach` to either side, which smooths corners over.
  package func frame(at distance: Double, reach: Double) -> Affine {
    let chord = point(at: distance + reach) - point(at: distance - reach)
    let ahead = chord.length > 0 ? chord * (1 / chord.length) : Point(x: 1, y: 0)
    return Affine(a: ahead.x, b: ahead.y, c: -ahead.y, d: ahead.x).translated(
      by: point(at: distance))
  }
}

extension Path.Segment {
  /// The points that follow the start, at even steps of a curve's parameter. A line has only its end.
  func steps(from start: Point) -> [Point] {
    guard case .curve(let first, let second, let end) = self else { return points }
    return (1...MeasuredPath.linesPerCurve).map {
      Point(onCurve: start, first, second, end, at: Double($0) / Double(MeasuredPath.linesPerCurve))
    }
  }
}

extension Point {
  /// Makes the point of a cubic at `t`, which runs from 0 to 1.
  package init(onCurve start: Point, _ first: Point, _ second: Point, _ end: Point, at t: Double) {
    let u = 1 - t
    let ends = start * (u * u * u) + end * (t * t * t)
    self = ends + (first * u + second * t) * (3 * u * t)
  }
}
