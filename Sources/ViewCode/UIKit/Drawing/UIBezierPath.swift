import ViewTree

public struct UIRectCorner: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let topLeft = Self(rawValue: 1), topRight = Self(rawValue: 2)
  public static let bottomLeft = Self(rawValue: 4), bottomRight = Self(rawValue: 8),
    allCorners = Self(rawValue: .max)
}

open class UIBezierPath: NSObject {
  open var lineWidth: CGFloat = 1
  open var lineCapStyle = CGLineCap.butt
  open var lineJoinStyle = CGLineJoin.miter
  open var miterLimit: CGFloat = 10
  open var usesEvenOddFillRule = false
  private var dash: (lengths: [CGFloat], phase: CGFloat) = ([], 0)
  private let path = CGMutablePath()

  public override init() {}

  public convenience init(cgPath: CGPath) {
    self.init()
    path.value = cgPath.value
  }

  public convenience init(rect: CGRect) { self.init(cgPath: CGPath(rect: rect, transform: nil)) }
  public convenience init(ovalIn rect: CGRect) {
    self.init(cgPath: CGPath(ellipseIn: rect, transform: nil))
  }

  public convenience init(roundedRect rect: CGRect, cornerRadius: CGFloat) {
    self.init(
      roundedRect: rect, byRoundingCorners: .allCorners,
      cornerRadii: CGSize(width: cornerRadius, height: cornerRadius))
  }

  /// The corners are continuous, and as on iOS only the width of `cornerRadii` counts. The outline
  /// starts where the top left corner ends.
  public convenience init(
    roundedRect rect: CGRect, byRoundingCorners corners: UIRectCorner, cornerRadii: CGSize
  ) {
    let rounded = Corners(rawValue: UInt8(corners.rawValue & 15))
    let all = RoundedRect(
      rect.value, radius: cornerRadii.width, curve: .continuous, corners: rounded
    ).path.segments.dropLast()
    let first = all.prefix { if case .line = $0 { false } else { true } }
    guard let start = first.first?.points.last, let end = first.last?.points.last else {
      self.init()
      return
    }
    let segments =
      [.move(end)] + all[first.endIndex...] + [.line(start)] + first.dropFirst() + [.close]
    self.init(cgPath: CGPath(Path(segments: segments)))
  }

  public convenience init(
    arcCenter center: CGPoint, radius: CGFloat, startAngle: CGFloat, endAngle: CGFloat,
    clockwise: Bool
  ) {
    self.init()
    addArc(
      withCenter: center, radius: radius, startAngle: startAngle, endAngle: endAngle,
      clockwise: clockwise)
  }

  open var cgPath: CGPath {
    get { CGPath(path.value) }
    set { path.value = newValue.value }
  }

  open var isEmpty: Bool { path.isEmpty }
  open var bounds: CGRect { path.boundingBoxOfPath }
  open var currentPoint: CGPoint { path.currentPoint }
  open func contains(_ point: CGPoint) -> Bool { path.contains(point, using: rule) }

  open func move(to point: CGPoint) { path.move(to: point) }
  open func addLine(to point: CGPoint) { path.addLine(to: point) }
  open func addQuadCurve(to end: CGPoint, controlPoint: CGPoint) {
    path.addQuadCurve(to: end, control: controlPoint)
  }
  open func close() { path.closeSubpath() }
  open func removeAllPoints() { path.value = Path() }
  open func append(_ other: UIBezierPath) { path.addPath(other.cgPath) }
  open func apply(_ transform: CGAffineTransform) {
    path.value = path.value.applying(transform.value)
  }
  open func reversing() -> UIBezierPath {
    styled(UIBezierPath(cgPath: CGPath(path.value.reversed)))
  }
  open override func copy() -> Any { styled(UIBezierPath(cgPath: path)) }

  open func addCurve(to end: CGPoint, controlPoint1: CGPoint, controlPoint2: CGPoint) {
    path.addCurve(to: end, control1: controlPoint1, control2: controlPoint2)
  }

  open func addArc(
    withCenter center: CGPoint, radius: CGFloat, startAngle: CGFloat, endAngle: CGFloat,
    clockwise: Bool
  ) {
    path.addArc(
      center: center, radius: radius, startAngle: startAngle, endAngle: endAngle,
      clockwise: !clockwise)
  }

  open func setLineDash(_ pattern: UnsafePointer<CGFloat>?, count: Int, phase: CGFloat) {
    dash = (
      Array(UnsafeBufferPointer(start: pattern, count: pattern == nil ? 0 : max(0, count))), phase
    )
  }

  open func fill() { drawing { $0.fillPath(using: rule) } }
  open func fill(with blendMode: CGBlendMode, alpha: CGFloat) {
    drawing(blendMode, alpha) { $0.fillPath(using: rule) }
  }
  open func stroke() { drawing { $0.strokePath() } }
  open func stroke(with blendMode: CGBlendMode, alpha: CGFloat) {
    drawing(blendMode, alpha) { $0.strokePath() }
  }

  open func addClip() {
    guard let context = UIGraphicsGetCurrentContext() else { return }
    context.beginPath()
    context.addPath(path)
    context.clip(using: rule)
  }

  private var rule: CGPathFillRule { usesEvenOddFillRule ? .evenOdd : .winding }

  private func styled(_ other: UIBezierPath) -> UIBezierPath {
    (other.lineWidth, other.lineCapStyle, other.lineJoinStyle) = (
      lineWidth, lineCapStyle, lineJoinStyle
    )
    (other.miterLimit, other.usesEvenOddFillRule, other.dash) = (
      miterLimit, usesEvenOddFillRule, dash
    )
    return other
  }

  private func drawing(
    _ blendMode: CGBlendMode? = nil, _ alpha: CGFloat? = nil, paint: (CGContext) -> Void
  ) {
    guard let context = UIGraphicsGetCurrentContext() else { return }
    context.saveGState()
    blendMode.map(context.setBlendMode)
    alpha.map(context.setAlpha)
    context.setLineWidth(lineWidth)
    context.setLineCap(lineCapStyle)
    context.setLineJoin(lineJoinStyle)
    context.setMiterLimit(miterLimit)
    if !dash.lengths.isEmpty { context.setLineDash(phase: dash.phase, lengths: dash.lengths) }
    context.beginPath()
    context.addPath(path)
    paint(context)
    context.restoreGState()
  }
}
