import Budgeting
import ViewTree

/// Brings a path that reaches far beyond the canvas back into Cairo's fixed-point range, in
/// `Double`.
struct PathClipper {
  /// How far from the canvas Cairo still draws correctly, in pixels.
  static let safeDistance: Double = 20_000

  private let box: Rect
  private let budget: Budget

  init(keeping area: Rect, budget: Budget) {
    box = area.outset(by: 4)
    self.budget = budget
  }

  /// The same path inside the box. Outside, it is pressed on to the box's edge, which keeps every
  /// winding number.
  func confine(_ path: Path) throws(RenderError) -> Path {
    if box.outset(by: Self.safeDistance).contains(path.bounds) { return path }
    var confined = Path()
    for run in path.runs {
      // A fill closes every subpath, and that line needs pressing too.
      let legs = try Flattener(
        (run.start, run.segments + [.close]), radius: 0, tolerance: 0.05, window: box,
        budget: budget
      ).legs
      try budget.spend(600 * Double(legs.count), on: .paths)
      confined.move(to: pressed(run.start))
      for leg in legs {
        confined.segments += crossings(leg.from, leg.to).map { .line(pressed($0)) }
      }
    }
    return confined
  }

  private func pressed(_ point: Point) -> Point {
    Point(x: point.x.clamped(to: box.minX...box.maxX), y: point.y.clamped(to: box.minY...box.maxY))
  }

  /// The points where a line crosses the lines of the box's edges, in order, and then its end.
  private func crossings(_ from: Point, _ to: Point) -> [Point] {
    let step = to - from
    let fractions =
      [box.minX, box.maxX].map { ($0 - from.x) / step.x }
      + [box.minY, box.maxY].map { ($0 - from.y) / step.y }
    return fractions.filter { $0 > 0 && $0 < 1 }.sorted().map { from + step * $0 } + [to]
  }
}
