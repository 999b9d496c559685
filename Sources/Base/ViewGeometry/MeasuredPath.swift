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

  /// Measures a path.
  package init(_ path: Path) {
    var start = Point.zero
    var pen = Point.zero
    func walk(to point: Point) {
      if point != pen {
        steps.append(Step(from: pen, to: point, end: length + (point - pen).length))
      }
      pen = point
    }
    for segment in path.segments {
      switch segment {
      case .move(let to):
        start = to
        pen = to
      case .line(let to): walk(to: to)
      case .curve(let first, let second, let to):
        let from = pen
        for index in 1...Self.linesPerCurve {
          walk(
            to: Point(
              onCurve: from, first, second, to, at: Double(index) / Double(Self.linesPerCurve)))
        }
      case .close: walk(to: start)
      }
    }
  }

  package var length: Double { steps.last?.end ?? 0 }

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
