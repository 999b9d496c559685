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
        let t = Double(index) / Double(count)
        let u = 1 - t
        let ends = pen * (u * u * u) + end * (t * t * t)
        lines.append(.line(ends + (first * u + second * t) * (3 * u * t)))
      }
    }
    return lines
  }
}
