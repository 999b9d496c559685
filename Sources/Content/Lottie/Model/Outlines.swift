import ViewTree

/// A vertex, with its handles relative to it.
struct Knot {
  let point, handleIn, handleOut: Point

  init(_ point: Point, in handleIn: Point = .zero, out handleOut: Point = .zero) {
    (self.point, self.handleIn, self.handleOut) = (point, handleIn, handleOut)
  }
}

// Trims and dashes depend on where each outline starts, which is as the Lottie specification has it.
extension Path {
  /// The length of a quarter circle's handles, in radii.
  private static let roundness = 0.551_915

  /// Every side is a curve, so that a handle can grow out of a corner.
  init(_ knots: [Knot], isClosed: Bool) {
    let sides = zip(knots, knots.dropFirst() + knots.prefix(isClosed ? 1 : 0)).map {
      Segment.curve($0.point + $0.handleOut, $1.point + $1.handleIn, $1.point)
    }
    self.init(
      segments: knots.isEmpty ? [] : [.move(knots[0].point)] + sides + (isClosed ? [.close] : []))
  }

  static func ellipse(at center: Point, size: Point) -> Path {
    let spokes = [Point(x: 0, y: -1), Point(x: 1, y: 0), Point(x: 0, y: 1), Point(x: -1, y: 0)]
    let knots = spokes.map { Knot($0, in: $0.turned * -roundness, out: $0.turned * roundness) }
    return Path(knots, isClosed: true).applying(
      Affine(a: size.x / 2, d: size.y / 2).translated(by: center))
  }

  /// With a radius, even of 0, each corner has two vertices.
  static func rectangle(at center: Point, size: Point, radius wanted: Double?) -> Path {
    let half = Point(x: abs(size.x) / 2, y: abs(size.y) / 2)
    let corners = [(1.0, -1.0), (1, 1), (-1, 1), (-1, -1)].map {
      center + Point(x: $0 * half.x, y: $1 * half.y)
    }
    guard let radius = wanted?.clamped(to: 0...min(half.x, half.y)) else {
      return Path(corners.map { Knot($0) }, isClosed: true)
    }
    let headings = sequence(first: Point(x: 0, y: radius)) { $0.turned }
    let knots = zip(0..<4, headings).flatMap { index, ahead in
      [
        Knot(corners[index] + ahead, in: ahead * -roundness),
        Knot(corners[(index + 1) % 4] - ahead, out: ahead * roundness),
      ]
    }
    return Path(knots, isClosed: true)
  }

  /// Rounds each vertex that has no handles. The path is one subpath.
  func withRoundedCorners(radius: Double) -> Path {
    let (knots, isClosed) = (knots, segments.last == .close)
    let rounded = knots.indices.flatMap { index -> [Knot] in
      let own = knots[index]
      let isEnd = !isClosed && (index == 0 || index == knots.count - 1)
      guard own.handleIn == .zero, own.handleOut == .zero, !isEnd else { return [own] }
      let steps = [knots.count - 1, 1].map { offset -> Point in
        let side = knots[(index + offset) % knots.count].point - own.point
        return side.length > 0 ? side * min(0.5, max(0, radius) / side.length) : .zero
      }
      return [
        Knot(own.point + steps[0], out: steps[0] * -Self.roundness),
        Knot(own.point + steps[1], in: steps[1] * -Self.roundness),
      ]
    }
    return Path(rounded, isClosed: isClosed)
  }

  /// The same outline, in which a curve without handles is a line.
  var withLines: Path {
    var pen = Point.zero
    return Path(
      segments: segments.map { segment in
        defer { pen = segment.points.last ?? pen }
        if case .curve(pen, let second, let end) = segment, second == end { return .line(end) }
        return segment
      })
  }

  private var knots: [Knot] {
    let steps = segments.map(\.points).filter { !$0.isEmpty }
    let isClosed = segments.last == .close && steps.count > 1
    return steps.indices.dropLast(isClosed ? 1 : 0).map { index in
      let point = steps[index][steps[index].count - 1]
      let arrival = steps[index == 0 && isClosed ? steps.count - 1 : index]
      let departure = index + 1 < steps.count ? steps[index + 1] : []
      return Knot(
        point, in: arrival.count == 3 ? arrival[1] - point : .zero,
        out: departure.count == 3 ? departure[0] - point : .zero)
    }
  }
}

/// A star or a polygon.
struct Star {
  let points: Varying<Double>
  let path: Varying<Path>

  init(_ item: Object) {
    let (isStar, sense) = (item["sy"].int != 2, item["d"].int == 3 ? -1.0 : 1)
    points = item["pt"].number(5)
    let parts = [
      points, item["r"].angle(), item["or"].number(), item["ir"].number(), item["os"].fraction(0),
      item["is"].fraction(0),
    ]
    path = Varying.all(parts).with(item["p"].point()) { n, center in
      let count = Int(saturating: n[0]).clamped(to: 0...Self.mostPoints) * (isStar ? 2 : 1)
      let knots = (0..<count).map { index in
        let isInner = isStar && index % 2 == 1
        let spoke =
          Point(angle: n[1] - .pi / 2 + sense * 2 * .pi * Double(index) / Double(count))
          * n[isInner ? 3 : 2]
        let handle =
          spoke.turned * (sense * n[isInner ? 5 : 4] * .pi / Double(count * (isStar ? 1 : 2)))
        return Knot(center + spoke, in: -handle, out: handle)
      }
      return Path(knots, isClosed: true)
    }
  }

  /// A file with more is refused. Only an overshoot is cut to it.
  static let mostPoints = 10_000
}
