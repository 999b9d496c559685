// The builders have the names and the meanings of `UIBezierPath`'s.
extension Path {
  /// Makes the outline of a rectangle, clockwise.
  public init(rect: Rect) {
    let corners = rect.corners
    self.init(segments: [.move(corners[0])] + corners[1...].map(Segment.line) + [.close])
  }

  /// Makes the outline of a rectangle with round corners, clockwise.
  public init(roundedRect rect: Rect, cornerRadius: Double, curve: CornerCurve = .circular) {
    self = RoundedRect(rect.standardized, radius: cornerRadius, curve: curve).path
  }

  /// Makes the ellipse that fills a rectangle, clockwise from its right end.
  public init(ovalIn rect: Rect) {
    self.init()
    addArc(withCenter: .zero, radius: 0.5, startAngle: 0, endAngle: 2 * .pi, clockwise: true)
    close()
    self = applying(Affine(a: rect.width, d: rect.height).translated(by: rect.center))
  }

  /// Starts a subpath.
  public mutating func move(to point: Point) { segments.append(.move(point)) }

  /// Adds a straight line. In an empty path it only starts a subpath.
  public mutating func addLine(to point: Point) {
    segments.append(segments.isEmpty ? .move(point) : .line(point))
  }

  /// Adds a cubic Bézier curve.
  public mutating func addCurve(to end: Point, controlPoint1: Point, controlPoint2: Point) {
    if segments.isEmpty { move(to: controlPoint1) }
    segments.append(.curve(controlPoint1, controlPoint2, end))
  }

  /// Adds a quadratic Bézier curve.
  public mutating func addQuadCurve(to end: Point, controlPoint: Point) {
    let start = segments.last?.points.last ?? runs.last?.start ?? controlPoint
    addCurve(
      to: end, controlPoint1: start + (controlPoint - start) * (2 / 3),
      controlPoint2: end + (controlPoint - end) * (2 / 3))
  }

  /// Adds a line to the start of an arc, and the arc. Angles are radians from the x axis, and
  /// `clockwise` is as the screen shows it.
  public mutating func addArc(
    withCenter center: Point, radius: Double, startAngle: Double, endAngle: Double, clockwise: Bool
  ) {
    let sense: Double = clockwise ? 1 : -1
    let ahead = (endAngle - startAngle) * sense
    let sweep =
      ahead < 0
      ? ahead + 2 * .pi * (1 - ahead / (2 * .pi) + 1e-9).rounded(.down) : min(ahead, 2 * .pi)
    let spoke = Point(angle: startAngle) * radius
    addLine(to: center + spoke)
    if sweep != 0 { segments += Self.arc(around: center, from: spoke, by: sweep * sense) }
  }

  /// Ends the subpath with a line to its start.
  public mutating func close() { if !segments.isEmpty { segments.append(.close) } }

  /// The cubics that turn a spoke about a centre, each by `step` radians at most. Those of an
  /// eighth of a turn stay within 5 millionths of the radius.
  package static func arc(
    around center: Point, from spoke: Point, by sweep: Double, step: Double = .pi / 4
  ) -> [Segment] {
    let count = max(1, Int(saturating: (abs(sweep) / step - 1e-9).rounded(.up)))
    let quarter = Point(angle: sweep / Double(4 * count))
    let handle = 4 / 3 * quarter.y / quarter.x
    var last = spoke
    return (1...count).map { index in
      let turn = Point(angle: sweep * Double(index) / Double(count))
      let next = spoke * turn.x + spoke.turned * turn.y
      defer { last = next }
      return .curve(
        center + last + last.turned * handle, center + next - next.turned * handle, center + next)
    }
  }
}
