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
  func confine(_ path: Path, forFill: Bool) throws(RenderError) -> Path {
    if isSafe(path) { return path }
    var confined = Path()
    for (points, isClosed) in try polylines(of: path) {
      confined.segments.append(.move(pressed(points[0])))
      // A fill closes every subpath, and that line needs pressing too.
      for (from, to) in zip(points, points.dropFirst() + (forFill ? [points[0]] : [])) {
        confined.segments += crossings(from, to).map { .line(pressed($0)) }
      }
      if isClosed { confined.segments.append(.close) }
    }
    return confined
  }

  /// The stretches of a path inside the box, each with the length before it, so that dashes keep
  /// their phase.
  func visiblePieces(of path: Path, measuredBy metric: Affine) throws(RenderError) -> [(
    Path, Double
  )] {
    if isSafe(path) { return [(path, 0)] }
    var pieces: [(Path, Double)] = []
    for (points, _) in try polylines(of: path) {
      var travelled = 0.0
      var isDrawing = false
      var current = points[0]
      for next in zip(points, points.dropFirst()).flatMap(crossings) {
        let isInside = box.contains((current + next) * 0.5)
        if isInside, !isDrawing {
          pieces.append((Path(segments: [.move(pressed(current))]), travelled))
        }
        if isInside { pieces[pieces.count - 1].0.segments.append(.line(pressed(next))) }
        travelled += metric.apply(toVector: next - current).length
        isDrawing = isInside
        current = next
      }
    }
    return pieces
  }

  private func isSafe(_ path: Path) -> Bool {
    box.outset(by: Self.safeDistance).contains(path.bounds)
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

  /// Each subpath as the points of its lines.
  func polylines(of path: Path) throws(RenderError) -> [(points: [Point], isClosed: Bool)] {
    var lines: [(points: [Point], isClosed: Bool)] = []
    for segment in path.segments {
      if case .move(let to) = segment {
        lines.append(([to], false))
        continue
      }
      guard let start = lines.last?.points.first, let current = lines.last?.points.last else {
        continue
      }
      if lines[lines.count - 1].isClosed { lines.append(([start], false)) }
      let known = lines[lines.count - 1].points.count
      switch segment {
      case .move: break
      case .line(let to): lines[lines.count - 1].points.append(to)
      case .curve(let first, let second, let to):
        flatten([current, first, second, to], depth: 0, into: &lines[lines.count - 1].points)
      case .close:
        lines[lines.count - 1].points.append(start)
        lines[lines.count - 1].isClosed = true
      }
      try budget.spend(600 * Double(lines[lines.count - 1].points.count - known), on: .paths)
    }
    return lines
  }

  /// Splits a cubic finely only where it may be seen. A few splits elsewhere keep its length about
  /// right.
  private func flatten(_ p: [Point], depth: Int, into points: inout [Point]) {
    let bend = max((p[0] + p[2] - p[1] * 2).length, (p[1] + p[3] - p[2] * 2).length)
    let isVisible = Rect(around: p).outset(by: 1).intersects(box)
    guard bend > 0.05, bend < 1e15, depth < (isVisible ? 40 : 5) else { return points.append(p[3]) }
    let a = (p[0] + p[1]) * 0.5
    let b = (p[1] + p[2]) * 0.5
    let c = (p[2] + p[3]) * 0.5
    let d = (a + b) * 0.5
    let e = (b + c) * 0.5
    flatten([p[0], a, d, (d + e) * 0.5], depth: depth + 1, into: &points)
    flatten([(d + e) * 0.5, e, c, p[3]], depth: depth + 1, into: &points)
  }
}
