extension Path {
  /// The same path, with the curves of each subpath that is no larger than `size` cut into lines.
  /// The lines are about `step` long, unless that would make very many.
  package func flatteningSubpaths(upTo size: Double, step: Double) -> Path {
    var result: [Segment] = []
    var start = 0
    while start < segments.count {
      let end =
        segments[(start + 1)...].firstIndex { if case .move = $0 { true } else { false } }
        ?? segments.count
      let subpath = Path(segments: Array(segments[start..<end]))
      let box = subpath.bounds
      result +=
        max(box.width, box.height) <= size ? subpath.flattened(step: step) : subpath.segments
      start = end
    }
    return Path(segments: result)
  }

  /// The path under a map that does not keep lines straight. They are cut into pieces about `step`
  /// long, unless that would make very many; curves are taken to be short.
  package func warped(step: Double, by map: (Point) -> Point) -> Path {
    var result: [Segment] = []
    var start = Point.zero
    var pen = Point.zero
    func addLine(to end: Point) {
      let count = Int(saturating: ((end - pen).length / step).rounded(.up)).clamped(to: 1...500)
      for index in 0..<count {
        let thirds = (1...3).map {
          map(pen + (end - pen) * (Double(3 * index + $0) / Double(3 * count)))
        }
        result.append(.curve(thirds[0], thirds[1], thirds[2]))
      }
    }
    for segment in segments {
      switch segment {
      case .move(let to):
        start = to
        result.append(.move(map(to)))
      case .line(let to): addLine(to: to)
      case .curve(let first, let second, let to):
        result.append(.curve(map(first), map(second), map(to)))
      case .close:
        addLine(to: start)
        result.append(.close)
      }
      pen = segment.points.last ?? start
    }
    return Path(segments: result)
  }

  private func flattened(step: Double) -> [Segment] {
    var lines: [Segment] = []
    let origin = segments.first?.points.last ?? .zero
    var pen = origin
    for segment in segments {
      defer { pen = segment.points.last ?? origin }
      guard case .curve(let first, let second, let end) = segment else {
        lines.append(segment)
        continue
      }
      let length = (first - pen).length + (second - first).length + (end - second).length
      let count = Int(saturating: length / step).clamped(to: 1...24)
      for index in 1...count {
        lines.append(
          .line(Point(onCurve: pen, first, second, end, at: Double(index) / Double(count))))
      }
    }
    return lines
  }
}

extension Point {
  /// The point of a cubic at `t`, which runs from 0 to 1.
  package init(onCurve start: Point, _ first: Point, _ second: Point, _ end: Point, at t: Double) {
    let u = 1 - t
    let ends = start * (u * u * u) + end * (t * t * t)
    self = ends + (first * u + second * t) * (3 * u * t)
  }
}
