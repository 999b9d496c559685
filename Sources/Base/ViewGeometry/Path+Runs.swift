extension Path {
  /// What the pen draws without being lifted. A close is the last segment of its run.
  package typealias Run = (start: Point, segments: [Segment])

  /// The path, cut at each move and after each close.
  package var runs: [Run] {
    var all: [Run] = []
    for segment in segments {
      if case .move(let to) = segment {
        all.append((to, []))
        continue
      }
      if all.isEmpty || all.last?.segments.last == .close {
        all.append((all.last?.start ?? .zero, []))
      }
      all[all.count - 1].segments.append(segment)
    }
    return all
  }

  /// The segments from one move to the next. Nil if the path has no such subpath.
  package subscript(subpath number: Int) -> Path? {
    get { range(ofSubpath: number).map { Path(segments: Array(segments[$0])) } }
    set {
      guard let range = range(ofSubpath: number), let newValue else { return }
      // An empty one keeps its place, so that the later ones keep their numbers.
      segments[range] =
        newValue.segments.isEmpty ? [segments[range.lowerBound]] : newValue.segments[...]
    }
  }

  private func range(ofSubpath number: Int) -> Range<Int>? {
    let moves = segments.indices.filter { if case .move = segments[$0] { true } else { false } }
    guard moves.indices.contains(number) else { return nil }
    return moves[number]..<(number + 1 < moves.count ? moves[number + 1] : segments.count)
  }

  /// The same outline, drawn from its end to its start.
  package var reversed: Path {
    let backwards = runs.flatMap { start, segments -> [Segment] in
      var (pen, steps) = (start, [Segment]())
      for segment in segments where segment != .close {
        steps.append(
          segment.points.count == 3 ? .curve(segment.points[1], segment.points[0], pen) : .line(pen)
        )
        pen = segment.points.last ?? pen
      }
      return [.move(pen)] + steps.reversed() + (segments.last == .close ? [.close] : [])
    }
    return Path(segments: backwards)
  }

  /// How often the outline goes round a point, with each run closed.
  package func winding(around point: Point) -> Int {
    runs.reduce(0) { count, run in
      var corners = [run.start]
      for segment in run.segments { corners += segment.steps(from: corners[corners.count - 1]) }
      return zip(corners, corners.dropFirst() + [run.start]).reduce(count) { count, edge in
        let (from, to) = edge
        guard (from.y <= point.y) != (to.y <= point.y) else { return count }
        let x = from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
        return x <= point.x ? count + (to.y > from.y ? 1 : -1) : count
      }
    }
  }
}
