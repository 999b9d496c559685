extension Path {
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
}
