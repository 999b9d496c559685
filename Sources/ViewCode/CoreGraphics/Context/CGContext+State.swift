import ViewTree

extension CGContext {
  package var fillColor: Color { state.fill }

  public func setFillColor(_ color: CGColor) { state.fill = color.value }
  public func setStrokeColor(_ color: CGColor) { state.stroke = color.value }
  public func setFillColor(gray: CGFloat, alpha: CGFloat) {
    setFillColor(CGColor(gray: gray, alpha: alpha))
  }
  public func setStrokeColor(gray: CGFloat, alpha: CGFloat) {
    setStrokeColor(CGColor(gray: gray, alpha: alpha))
  }

  public func setFillColor(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    setFillColor(CGColor(red: red, green: green, blue: blue, alpha: alpha))
  }

  public func setStrokeColor(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    setStrokeColor(CGColor(red: red, green: green, blue: blue, alpha: alpha))
  }

  public func setLineWidth(_ width: CGFloat) { if width >= 0 { state.pen.lineWidth = width } }
  public func setLineCap(_ cap: CGLineCap) { state.pen.lineCap = cap.value }
  public func setLineJoin(_ join: CGLineJoin) { state.pen.lineJoin = join.value }
  public func setMiterLimit(_ limit: CGFloat) {
    if limit >= 0 { state.pen.miterLimit = min(limit, 1e6) }
  }

  public func setLineDash(phase: CGFloat, lengths: [CGFloat]) {
    guard lengths.allSatisfy({ $0 >= 0 && $0.isFinite }), phase.isFinite else { return }
    (state.pen.dashPhase, state.pen.dash) = (phase, lengths.map(\.native))
  }

  public func setAlpha(_ alpha: CGFloat) { state.alpha = alpha.native.clamped(to: 0...1) }
  public func setBlendMode(_ mode: CGBlendMode) { state.blendMode = mode }
  public func setShouldAntialias(_ shouldAntialias: Bool) {
    state.pen.isAntialiased = shouldAntialias
  }
  public func setAllowsAntialiasing(_ allows: Bool) { allowsAntialiasing = allows }

  public var interpolationQuality: CGInterpolationQuality {
    get { state.interpolation }
    set { state.interpolation = newValue }
  }

  public func convertToDeviceSpace(_ point: CGPoint) -> CGPoint {
    point.applying(userSpaceToDeviceSpaceTransform)
  }
  public func convertToDeviceSpace(_ size: CGSize) -> CGSize {
    size.applying(userSpaceToDeviceSpaceTransform)
  }
  public func convertToDeviceSpace(_ rect: CGRect) -> CGRect {
    rect.applying(userSpaceToDeviceSpaceTransform)
  }
  public func convertToUserSpace(_ point: CGPoint) -> CGPoint {
    point.applying(userSpaceToDeviceSpaceTransform.inverted())
  }
  public func convertToUserSpace(_ size: CGSize) -> CGSize {
    size.applying(userSpaceToDeviceSpaceTransform.inverted())
  }
  public func convertToUserSpace(_ rect: CGRect) -> CGRect {
    rect.applying(userSpaceToDeviceSpaceTransform.inverted())
  }
}
