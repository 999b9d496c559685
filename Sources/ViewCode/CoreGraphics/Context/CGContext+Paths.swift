import ViewTree

extension CGContext {
  private var map: CGAffineTransform { CGAffineTransform(state.map) }

  public var path: CGPath? { isPathEmpty ? nil : CGPath(pen.value.applying(map.inverted().value)) }
  public var isPathEmpty: Bool { pen.isEmpty }
  public var currentPointOfPath: CGPoint { path?.currentPoint ?? .zero }
  public var boundingBoxOfPath: CGRect { path?.boundingBox ?? .null }

  public func beginPath() { pen.value = Path() }
  public func closePath() { pen.closeSubpath() }
  public func move(to point: CGPoint) { pen.move(to: point, transform: map) }
  public func addLine(to point: CGPoint) { pen.addLine(to: point, transform: map) }
  public func addLines(between points: [CGPoint]) { pen.addLines(between: points, transform: map) }
  public func addRect(_ rect: CGRect) { pen.addRect(rect, transform: map) }
  public func addRects(_ rects: [CGRect]) { pen.addRects(rects, transform: map) }
  public func addEllipse(in rect: CGRect) { pen.addEllipse(in: rect, transform: map) }
  public func addPath(_ path: CGPath) { pen.addPath(path, transform: map) }
  public func addQuadCurve(to end: CGPoint, control: CGPoint) {
    pen.addQuadCurve(to: end, control: control, transform: map)
  }

  public func addCurve(to end: CGPoint, control1: CGPoint, control2: CGPoint) {
    pen.addCurve(to: end, control1: control1, control2: control2, transform: map)
  }

  public func addArc(
    center: CGPoint, radius: CGFloat, startAngle: CGFloat, endAngle: CGFloat, clockwise: Bool
  ) {
    pen.addArc(
      center: center, radius: radius, startAngle: startAngle, endAngle: endAngle,
      clockwise: clockwise, transform: map)
  }

  public func addArc(tangent1End: CGPoint, tangent2End: CGPoint, radius: CGFloat) {
    pen.addArc(tangent1End: tangent1End, tangent2End: tangent2End, radius: radius, transform: map)
  }

  public func replacePathWithStrokedPath() { pen.value = outline(of: pen.value) }

  public func drawPath(using mode: CGPathDrawingMode) {
    let path = takePath()
    if mode != .stroke {
      var inside = Shape(path: path, fill: state.fill)
      inside.fillRule = mode == .eoFill || mode == .eoFillStroke ? .evenOdd : .nonZero
      add(inside)
    }
    if mode != .fill, mode != .eoFill { add(line(along: path)) }
  }

  public func fillPath(using rule: CGPathFillRule = .winding) {
    drawPath(using: rule == .winding ? .fill : .eoFill)
  }
  public func strokePath() { drawPath(using: .stroke) }
  public func fill(_ rect: CGRect) { draw(.fill) { addRect(rect) } }
  public func fill(_ rects: [CGRect]) { draw(.fill) { addRects(rects) } }
  public func fillEllipse(in rect: CGRect) { draw(.fill) { addEllipse(in: rect) } }
  public func stroke(_ rect: CGRect) { draw(.stroke) { addRect(rect) } }
  public func strokeEllipse(in rect: CGRect) { draw(.stroke) { addEllipse(in: rect) } }

  public func stroke(_ rect: CGRect, width: CGFloat) {
    saveGState()
    setLineWidth(width)
    stroke(rect)
    restoreGState()
  }

  public func strokeLineSegments(between points: [CGPoint]) {
    draw(.stroke) {
      for end in stride(from: 1, to: points.count, by: 2) {
        addLines(between: [points[end - 1], points[end]])
      }
    }
  }

  public func clear(_ rect: CGRect) {
    saveGState()
    (state.blendMode, state.shadow) = (.clear, nil)
    fill(rect)
    restoreGState()
  }

  /// Gives the current path and empties it. One with a number that is not finite is dropped.
  func takePath() -> Path {
    defer { beginPath() }
    return pen.value.segments.allSatisfy { $0.points.allSatisfy { ($0.x + $0.y).isFinite } }
      ? pen.value : Path()
  }

  private func draw(_ mode: CGPathDrawingMode, _ build: () -> Void) {
    beginPath()
    build()
    drawPath(using: mode)
  }

  /// A pen that the transform stretches one way is no circle, so its line is filled as an outline.
  private func line(along path: Path) -> Shape {
    guard state.map.keepsCircles else { return Shape(path: outline(of: path), fill: state.stroke) }
    let zoom = state.map.stretch.width
    var line = state.pen
    (line.path, line.stroke) = (path, state.stroke)
    (line.lineWidth, line.dash, line.dashPhase) = (
      zoom * line.lineWidth, line.dash.map { zoom * $0 }, zoom * line.dashPhase
    )
    return line
  }

  private func outline(of path: Path) -> Path {
    var line = state.pen
    line.path = state.map.inverse.map(path.applying) ?? Path()
    return line.outline(by: state.map)
  }
}
