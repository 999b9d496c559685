import ViewTree

/// A subpath as the places that a pen passes, in pixels on the rasterizer's grid.
struct PenTrack {
  struct Stop {
    var point: Point
    /// Zero at a cusp.
    var heading: Point
  }

  /// A line or a curve. Joins lie between legs.
  struct Leg {
    var stops: [Stop]
    let isCurve: Bool

    var first: Stop { stops[0] }
    var last: Stop { stops[stops.count - 1] }
  }

  let start: Point
  /// None if the pen is put down and does not move.
  private(set) var legs: [Leg] = []
  private(set) var isClosed = false

  static func all(of path: Path) -> [PenTrack] {
    var tracks: [PenTrack] = []
    var start = Point.zero
    var isDown = false
    for segment in path.segments {
      if case .move(let to) = segment {
        start = to.onGrid
        isDown = false
        continue
      }
      if !isDown { tracks.append(PenTrack(start: start)) }
      tracks[tracks.count - 1].follow(segment)
      isDown = segment != .close
    }
    return tracks
  }

  private var end: Point { legs.last?.last.point ?? start }

  private mutating func follow(_ segment: Path.Segment) {
    switch segment {
    case .move: break
    case .line(let to): addLine(to: to.onGrid)
    case .curve(let first, let second, let to):
      addCurve(Cubic(a: end, b: first.onGrid, c: second.onGrid, d: to.onGrid))
    case .close:
      addLine(to: start)
      isClosed = true
    }
  }

  private mutating func addLine(to point: Point) {
    guard point != end else { return }
    if let leg = legs.last, !leg.isCurve, leg.last.heading.isSameWay(as: point - end) {
      legs.removeLast()
    }
    let stops = [end, point].map { Stop(point: $0, heading: point - end) }
    legs.append(Leg(stops: stops, isCurve: false))
  }

  private mutating func addCurve(_ curve: Cubic) {
    let leaving = [curve.b, curve.c].first { $0 != curve.a }
    let arriving = [curve.c, curve.b].first { $0 != curve.d }
    guard let leaving, let arriving, curve.a != curve.b || curve.c != curve.d else {
      return addLine(to: curve.d)
    }
    var stops = [Stop(point: curve.a, heading: leaving - curve.a)]
    curve.forEachFlatPiece { piece in
      guard piece.a != stops.last?.point else { return }
      stops.append(Stop(point: piece.a, heading: piece.b - piece.a))
    }
    stops.append(Stop(point: curve.d, heading: curve.d - arriving))
    legs.append(Leg(stops: stops, isCurve: true))
  }
}

/// From `a` to `d`.
private struct Cubic {
  let a, b, c, d: Point

  func forEachFlatPiece(_ body: (Cubic) -> Void) {
    guard max(distanceFromChord(b), distanceFromChord(c)) >= PolygonPen.tolerance else {
      return body(self)
    }
    let early = a.halfway(to: b)
    let between = b.halfway(to: c)
    let late = c.halfway(to: d)
    let before = early.halfway(to: between)
    let after = between.halfway(to: late)
    let middle = before.halfway(to: after)
    Cubic(a: a, b: early, c: before, d: middle).forEachFlatPiece(body)
    Cubic(a: middle, b: after, c: late, d: d).forEachFlatPiece(body)
  }

  private func distanceFromChord(_ point: Point) -> Double {
    let chord = d - a
    let share = a == d ? 0 : (point - a).dot(chord) / chord.dot(chord)
    return (point - a - chord * share.clamped(to: 0...1)).length
  }
}

extension Point {
  func isSameWay(as other: Point) -> Bool { cross(other) == 0 && dot(other) > 0 }

  /// Rounded down to the grid.
  fileprivate func halfway(to other: Point) -> Point {
    let steps = (self + other) * 128
    return Point(x: steps.x.rounded(.down), y: steps.y.rounded(.down)) * (1 / 256)
  }
}
