import ViewTree

/// What Cairo will spend on filling a path, foreseen from its control polygon in linear time.
///
/// Cairo cannot be interrupted. Its time goes into making edges, stepping each down the rows that
/// it spans, and reordering them wherever two cross.
struct PathCost {
  private typealias Line = (from: Point, to: Point)

  /// The length of the path in pixels.
  let length: Double
  private let edges: Double
  private var rows = 0.0
  private var crossings = 0.0
  private let window: Rect

  /// Fewer lines than this cannot cross often enough to matter.
  private static let fewLines = 400

  init(_ path: Path, by map: Affine, in window: Rect) {
    self.window = window
    let lines = Self.lines(of: path, by: map)
    length = lines.reduce(0) { $0 + min(($1.to - $1.from).length, Self.longestLine) }
    edges = Double(lines.count) + (Double(lines.count) * length).squareRoot() / 4
    let shown = lines.compactMap(clipped)
    rows = shown.reduce(0) { $0 + abs($1.to.y - $1.from.y) }
    if shown.count > Self.fewLines { crossings = Self.neighbours(among: shown) }
  }

  /// The memory that the edges take.
  var bytes: Double { 130 * edges }

  /// The edges are made again for each of `passes` strips.
  func steps(passes: Int) -> Double { 50 * edges * Double(passes) + 25 * rows + 3 * crossings }

  /// A longer one is clipped before Cairo sees it.
  private static let longestLine = 4 * PathClipper.safeDistance

  /// The part within the window's rows. Cairo presses what lies to a side on to the window's edge.
  private func clipped(_ line: Line) -> Line? {
    let step = line.to - line.from
    guard max(line.from.y, line.to.y) > window.minY, min(line.from.y, line.to.y) < window.maxY,
      step.y != 0, (step.x + step.y).isFinite
    else { return nil }
    func inside(_ point: Point) -> Point {
      let y = point.y.clamped(to: window.minY...window.maxY)
      let x = point.x + (y - point.y) / step.y * step.x
      return Point(x: x.clamped(to: window.minX...window.maxX), y: y)
    }
    return (inside(line.from), inside(line.to))
  }

  /// Two lines can cross only in a cell of a grid that both touch, so this counts such pairs. The
  /// cells are sized by the lines, and share the counters of a hash table.
  private static func neighbours(among lines: [Line]) -> Double {
    let length = lines.reduce(0) { $0 + ($1.to - $1.from).length }
    let cell = max(length / Double(4 * lines.count), 1 / 64)
    var counts = [Int32](repeating: 0, count: 8 * lines.count)
    var pairs = 0
    for (from, to) in lines {
      let stops = Int(saturating: (to - from).length / cell) + 1
      for stop in 0..<stops {
        let point = (from + (to - from) * ((Double(stop) + 0.5) / Double(stops))) * (1 / cell)
        let hash = Int(saturating: point.x) &* 73_856_093 ^ Int(saturating: point.y) &* 19_349_663
        let index = Int(hash.magnitude % UInt(counts.count))
        pairs += Int(counts[index])
        counts[index] += 1
      }
    }
    return Double(pairs)
  }

  private static func lines(of path: Path, by map: Affine) -> [Line] {
    var lines: [Line] = []
    lines.reserveCapacity(path.segments.count)
    var (start, pen) = (Point.zero, Point.zero)
    func draw(to point: Point) {
      lines.append((pen, point))
      pen = point
    }
    for segment in path.segments {
      switch segment.applying(map) {
      case .move(let to): (start, pen) = (to, to)
      case .line(let to): draw(to: to)
      case .curve(let first, let second, let to):
        draw(to: (first + second) * 0.5)
        draw(to: to)
      case .close: draw(to: start)
      }
    }
    return lines
  }
}

extension Path {
  /// What Cairo will spend on filling it at some pixels a side.
  package func stepsToFill(side: Double) -> Double {
    let bounds = bounds
    guard !bounds.isEmpty else { return 0 }
    let window = Rect(x: 0, y: 0, width: side, height: side)
    let map = Affine(from: bounds, to: window)
    return PathCost(self, by: map, in: window).steps(passes: 1)
  }
}
