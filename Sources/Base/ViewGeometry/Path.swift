/// An outline of lines and curves.
public struct Path: Hashable, Sendable {
  /// One step of the pen. A curve is a cubic.
  package enum Segment: Hashable, Sendable {
    case move(Point)
    case line(Point)
    case curve(Point, Point, Point)
    case close

    /// Control points first.
    package var points: [Point] {
      switch self {
      case .move(let to), .line(let to): [to]
      case .curve(let first, let second, let to): [first, second, to]
      case .close: []
      }
    }

    package func applying(_ map: Affine) -> Segment {
      switch self {
      case .move(let to): .move(map.apply(to: to))
      case .line(let to): .line(map.apply(to: to))
      case .curve(let first, let second, let to):
        .curve(map.apply(to: first), map.apply(to: second), map.apply(to: to))
      case .close: .close
      }
    }
  }

  package var segments: [Segment]

  package init(segments: [Segment]) { self.segments = segments }

  /// Makes an empty path.
  public init() { segments = [] }

  /// Reads SVG path data, with all of its commands.
  public init(svg data: String) throws(PathSyntaxError) {
    var parser = PathParser(data)
    segments = try parser.parse(atMost: .max)
  }

  /// The same, but it stops soon after there are more segments than `limit`.
  package init(svg data: String, stoppingPast limit: Int) throws(PathSyntaxError) {
    var parser = PathParser(data)
    segments = try parser.parse(atMost: limit)
  }

  /// SVG path data that reads back as this path.
  public var svg: String {
    func text(_ points: Point...) -> String {
      points.map { "\($0.x.compactDescription) \($0.y.compactDescription)" }.joined(separator: " ")
    }
    return segments.map { segment in
      switch segment {
      case .move(let to): "M" + text(to)
      case .line(let to): "L" + text(to)
      case .curve(let first, let second, let to): "C" + text(first, second, to)
      case .close: "Z"
      }
    }.joined(separator: " ")
  }

  /// The box around all points, control points too, which holds the path.
  package var bounds: Rect {
    var low = SIMD2<Double>(repeating: .infinity)
    var high = SIMD2<Double>(repeating: -.infinity)
    func include(_ point: Point) {
      low = SIMD2(min(low.x, point.x), min(low.y, point.y))
      high = SIMD2(max(high.x, point.x), max(high.y, point.y))
    }
    for segment in segments {
      switch segment {
      case .move(let to), .line(let to): include(to)
      case .curve(let first, let second, let to):
        include(first)
        include(second)
        include(to)
      case .close: break
      }
    }
    return segments.isEmpty ? .zero : Rect(minX: low.x, minY: low.y, maxX: high.x, maxY: high.y)
  }

  /// Estimates how far the pen travels up and down. A scanline rasterizer's time grows with that.
  package func verticalTravel(under map: Affine, within rows: ClosedRange<Double>) -> Double {
    var travel = 0.0
    var last = rows.lowerBound
    for point in segments.lazy.flatMap(\.points) {
      let y = map.apply(to: point).y.clamped(to: rows)
      travel += abs(y - last)
      last = y
    }
    return travel
  }

  package func applying(_ map: Affine) -> Path { Path(segments: segments.map { $0.applying(map) }) }
}
