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
}
