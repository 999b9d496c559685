import ViewTree

public final class CGMutablePath: CGPath {
  public init() { super.init(Path()) }

  package override init(_ value: Path) { super.init(value) }

  public func move(to point: CGPoint, transform: CGAffineTransform = .identity) {
    value.move(to: point.applying(transform).value)
  }

  public func addLine(to point: CGPoint, transform: CGAffineTransform = .identity) {
    value.addLine(to: point.applying(transform).value)
  }

  public func addLines(between points: [CGPoint], transform: CGAffineTransform = .identity) {
    if let first = points.first { move(to: first, transform: transform) }
    for point in points.dropFirst() { addLine(to: point, transform: transform) }
  }

  public func addQuadCurve(
    to end: CGPoint, control: CGPoint, transform: CGAffineTransform = .identity
  ) {
    value.addQuadCurve(
      to: end.applying(transform).value, controlPoint: control.applying(transform).value)
  }

  public func addCurve(
    to end: CGPoint, control1: CGPoint, control2: CGPoint, transform: CGAffineTransform = .identity
  ) {
    value.addCurve(
      to: end.applying(transform).value, controlPoint1: control1.applying(transform).value,
      controlPoint2: control2.applying(transform).value)
  }

  public func closeSubpath() { if value.segments.last != .close { value.close() } }

  public func addPath(_ path: CGPath, transform: CGAffineTransform = .identity) {
    value.segments += path.value.applying(transform.value).segments
  }

  public func addRect(_ rect: CGRect, transform: CGAffineTransform = .identity) {
    if !rect.isNull { addPath(CGPath(rect: rect, transform: nil), transform: transform) }
  }

  public func addRects(_ rects: [CGRect], transform: CGAffineTransform = .identity) {
    for rect in rects { addRect(rect, transform: transform) }
  }

  public func addEllipse(in rect: CGRect, transform: CGAffineTransform = .identity) {
    if !rect.isNull { addPath(CGPath(ellipseIn: rect, transform: nil), transform: transform) }
  }

  public func addRoundedRect(
    in rect: CGRect, cornerWidth: CGFloat, cornerHeight: CGFloat,
    transform: CGAffineTransform = .identity
  ) {
    let path = CGPath(
      roundedRect: rect, cornerWidth: cornerWidth, cornerHeight: cornerHeight, transform: nil)
    addPath(path, transform: transform)
  }

  /// `clockwise` is as it looks with y pointing up, so the angle then falls.
  public func addArc(
    center: CGPoint, radius: CGFloat, startAngle: CGFloat, endAngle: CGFloat, clockwise: Bool,
    transform: CGAffineTransform = .identity
  ) {
    guard (startAngle + endAngle).isFinite else { return }
    var arc = Path()
    arc.addArc(
      withCenter: center.value, radius: radius, startAngle: startAngle, endAngle: endAngle,
      clockwise: !clockwise)
    let segments = arc.applying(transform.value).segments
    value.addLine(to: segments[0].points[0])
    value.segments += segments.dropFirst()
  }

  public func addRelativeArc(
    center: CGPoint, radius: CGFloat, startAngle: CGFloat, delta: CGFloat,
    transform: CGAffineTransform = .identity
  ) {
    addArc(
      center: center, radius: radius, startAngle: startAngle, endAngle: startAngle + delta,
      clockwise: delta < 0, transform: transform)
  }

  /// Rounds the corner at `tangent1End`, between the current point and `tangent2End`.
  public func addArc(
    tangent1End: CGPoint, tangent2End: CGPoint, radius: CGFloat,
    transform: CGAffineTransform = .identity
  ) {
    let corner = tangent1End.value
    let back = (currentPoint.applying(transform.inverted()).value - corner).unit
    let ahead = (tangent2End.value - corner).unit
    let sine = back.cross(ahead)
    guard abs(sine) > 1e-9, radius > 0 else {
      return addLine(to: tangent1End, transform: transform)
    }
    let reach = radius * (1 + back.dot(ahead)) / abs(sine)
    let center = corner + (back + ahead) * (radius / abs(sine))
    addArc(
      center: CGPoint(center), radius: radius, startAngle: (corner + back * reach - center).angle,
      endAngle: (corner + ahead * reach - center).angle, clockwise: sine > 0, transform: transform)
  }
}
