extension Path {
  /// The part between two fractions of the length of all subpaths together. Curves stay curves.
  package func trimmed(from start: Double, to end: Double) -> Path {
    guard start < end else { return Path() }
    let subpaths = runs.map(Subpath.init)
    let total = subpaths.reduce(0) { $0 + $1.length }
    var result = Path()
    var walked = 0.0
    for subpath in subpaths {
      result.segments += subpath.part(from: start * total - walked, to: end * total - walked)
      walked += subpath.length
    }
    return result
  }
}

private struct Subpath {
  let start: Point
  private var pieces: [Piece] = []
  private(set) var length = 0.0
  private(set) var isClosed = false

  init(_ run: Path.Run) {
    start = run.start
    for segment in run.segments {
      isClosed = segment == .close
      let piece = Piece(from: pieces.last?.end ?? start, isClosed ? .line(start) : segment)
      pieces.append(piece)
      length += piece.length
    }
  }

  /// The distances may lie beyond either end.
  func part(from first: Double, to last: Double) -> [Path.Segment] {
    if first <= 0, last >= length * (1 - 1e-12) {
      return [.move(start)] + pieces.map(\.segment) + (isClosed ? [.close] : [])
    }
    var segments: [Path.Segment] = []
    var walked = 0.0
    for piece in pieces where piece.length > 0 {
      defer { walked += piece.length }
      guard first < walked + piece.length, last > walked else { continue }
      let part = piece.part(from: first - walked, to: last - walked)
      segments += segments.isEmpty ? [.move(part.start), part.segment] : [part.segment]
    }
    return segments
  }
}

/// A line or a curve, with the point that it starts from.
private struct Piece {
  let start: Point
  let segment: Path.Segment
  private(set) var length = 0.0

  init(from start: Point, _ segment: Path.Segment) {
    self.start = start
    self.segment = segment
    length = distances.last ?? 0
  }

  var end: Point { segment.points.last ?? start }

  func part(from first: Double, to last: Double) -> (start: Point, segment: Path.Segment) {
    if first <= 0, last >= length { return (start, segment) }
    let a = parameter(at: first)
    let b = parameter(at: last)
    guard case .curve = segment else { return (blossom(a, a, a), .line(blossom(b, b, b))) }
    return (blossom(a, a, a), .curve(blossom(a, a, b), blossom(a, b, b), blossom(b, b, b)))
  }

  /// The distances from the start, at even steps of the parameter.
  private var distances: [Double] {
    let points = [start] + segment.steps(from: start)
    return zip(points, points.dropFirst()).reduce(into: [0]) {
      $0.append($0[$0.count - 1] + ($1.1 - $1.0).length)
    }
  }

  private func parameter(at distance: Double) -> Double {
    let distances = distances
    let next = distances.partitionPoint { $0 < distance }.clamped(to: 1...distances.count - 1)
    let share = (distance - distances[next - 1]) / (distances[next] - distances[next - 1])
    return (Double(next - 1) + share.clamped(to: 0...1)) / Double(distances.count - 1)
  }

  /// De Casteljau's construction with a parameter of its own for each round.
  private func blossom(_ parameters: Double...) -> Point {
    var points = [start] + segment.points
    for t in parameters where points.count > 1 {
      points = zip(points, points.dropFirst()).map { $0 + ($1 - $0) * t }
    }
    return points[0]
  }
}
