import ViewTree

/// The polygon that Cairo 1.16 fills for a solid stroke.
///
/// Later versions turn the pen differently in curves and round joins. Filling this in their place
/// keeps goldens the same on every system.
struct StrokeOutline {
  private typealias Stop = PenTrack.Stop

  private let shape: Shape
  private let pen: PolygonPen
  /// The two edges of the line, both in its direction.
  private var left: [Point] = []
  private var right: [Point] = []

  /// Whether Cairo's versions differ on this stroke.
  static func isNeeded(for path: Path, join: Shape.LineJoin) -> Bool {
    join == .round || path.segments.contains { if case .curve = $0 { true } else { false } }
  }

  /// `path` is in pixels. The result is for the non-zero rule.
  static func path(around path: Path, styledAs shape: Shape, by pen: PolygonPen) -> Path {
    var outline = Path()
    for track in PenTrack.all(of: path) {
      var builder = StrokeOutline(shape: shape, pen: pen)
      for loop in builder.loops(around: track) {
        // Cairo would merge lines that run on, and shade boxes otherwise. It leaves curves alone.
        let sides = zip(loop, loop.dropFirst() + [loop[0]]).map { Path.Segment.curve($0, $1, $1) }
        outline.segments += [.move(loop[0])] + sides
      }
    }
    return outline
  }

  private init(shape: Shape, pen: PolygonPen) {
    self.shape = shape
    self.pen = pen
  }

  private mutating func loops(around track: PenTrack) -> [[Point]] {
    guard let first = track.legs.first?.first else { return dot(at: track.start) }
    addEdges(at: first)
    var last = first
    for (index, leg) in track.legs.enumerated() {
      if index > 0, leg.isCurve || !last.heading.isSameWay(as: leg.first.heading) {
        join(last, to: leg.first, isClosing: false)
      }
      follow(leg)
      last = leg.last
    }
    guard track.isClosed else {
      return [right + cap(at: last) + left.reversed() + cap(at: first.reversed)]
    }
    join(last, to: first, isClosing: true)
    return [right, left.reversed()]
  }

  private mutating func follow(_ leg: PenTrack.Leg) {
    var before = leg.first
    // A cusp turns the pen round, but the next turn is still measured from here.
    var course = before.heading
    for stop in leg.stops.dropFirst() {
      guard stop.heading != .zero else {
        addArc(at: before, to: -before.heading)
        before = before.reversed
        continue
      }
      if leg.isCurve, pen.needsArc(from: course, to: stop.heading) {
        addEdges(at: Stop(point: stop.point, heading: before.heading))
        addArc(at: before, to: stop.heading)
      }
      addEdges(at: stop)
      before = stop
      course = stop.heading
    }
  }

  private mutating func addEdges(at stop: Stop) {
    let offset = pen.right(heading: stop.heading)
    left.append(stop.point - offset)
    right.append(stop.point + offset)
  }

  private mutating func addArc(at stop: Stop, to heading: Point) {
    if stop.heading.turnsRight(to: heading) {
      left += pen.leftArc(from: stop.heading, to: heading).map { stop.point + $0 }
    } else {
      right += pen.rightArc(from: stop.heading, to: heading).map { stop.point + $0 }
    }
  }

  private mutating func join(_ before: Stop, to after: Stop, isClosing: Bool) {
    let turnsRight = before.heading.turnsRight(to: after.heading)
    let (outer, inner) = turnsRight ? (\Self.left, \Self.right) : (\Self.right, \Self.left)
    let from = pen.right(heading: before.heading) * (turnsRight ? -1 : 1)
    let to = pen.right(heading: after.heading) * (turnsRight ? -1 : 1)
    // The inner edge passes through the corner, so that short legs leave no gap.
    self[keyPath: inner] += [after.point, after.point - to]
    guard from != to else { return }

    let isSlight = isClosing && !pen.needsArc(from: before.heading, to: after.heading)
    if shape.lineJoin == .round, !isSlight {
      addArc(at: before, to: after.heading)
    } else if shape.lineJoin != .bevel,
      let tip = mitre(from: from, along: before.heading.unit, to: to, along: after.heading.unit)
    {
      self[keyPath: outer].removeLast()
      self[keyPath: outer].append((after.point + tip).onGrid)
      if isClosing { self[keyPath: outer].removeFirst() }
      return
    }
    self[keyPath: outer].append(after.point + to)
  }

  /// Where two edges meet, from the corner. Nil past the limit, or if rounding has led it astray.
  private func mitre(from: Point, along before: Point, to: Point, along after: Point) -> Point? {
    guard shape.miterLimit * shape.miterLimit * (1 + before.dot(after)) >= 2 else { return nil }
    let tip = from + before * ((to - from).cross(after) / before.cross(after))
    return tip.length.isFinite && from.cross(tip) * to.cross(tip) <= 0 ? tip : nil
  }

  /// From the right edge to the left.
  private func cap(at end: Stop) -> [Point] {
    switch shape.lineCap {
    case .butt: return []
    case .round: return pen.rightArc(from: end.heading, to: -end.heading).map { end.point + $0 }
    case .square:
      let front = end.point + pen.front(heading: end.heading)
      return [front + pen.right(heading: end.heading), front - pen.right(heading: end.heading)]
    }
  }

  private mutating func dot(at point: Point) -> [[Point]] {
    guard shape.lineCap == .round else { return [] }
    let stop = Stop(point: point, heading: Point(x: 1, y: 0))
    addEdges(at: stop)
    return [right + cap(at: stop) + left + cap(at: stop.reversed)]
  }
}

extension PenTrack.Stop {
  fileprivate var reversed: Self { Self(point: point, heading: -heading) }
}
