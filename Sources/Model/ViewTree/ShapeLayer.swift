extension View {
  /// A path with the properties and defaults of `CAShapeLayer`.
  public struct ShapeLayer: Equatable, Sendable {
    /// The outline, in the view's bounds coordinates.
    public var path: Path
    /// The colour of the inside.
    public var fillColor: Color?
    /// Which parts are inside.
    public var fillRule = Shape.FillRule.nonZero
    /// The colour of the line, which lies over the fill.
    public var strokeColor: Color?
    /// The width of the line, in points.
    public var lineWidth: Double
    /// The shape of the line's ends.
    public var lineCap = Shape.LineCap.butt
    /// The shape of the line's corners.
    public var lineJoin = Shape.LineJoin.miter
    /// The longest mitre, in line widths. A sharper corner is bevelled.
    public var miterLimit: Double = 10
    /// Lengths of dashes and gaps in turn. Empty is a solid line.
    public var lineDashPattern: [Double] = []
    /// How far into the pattern the line starts.
    public var lineDashPhase: Double = 0
    /// Where the line starts, as a fraction of the length of all subpaths together.
    public var strokeStart: Double = 0
    /// Where the line ends, likewise.
    public var strokeEnd: Double = 1

    /// Makes a shape layer.
    public init(
      path: Path, fillColor: Color? = .black, strokeColor: Color? = nil, lineWidth: Double = 1
    ) {
      self.path = path
      self.fillColor = fillColor
      self.strokeColor = strokeColor
      self.lineWidth = lineWidth
    }

    /// Whether the line covers only a part of the path. The fill is never trimmed.
    package var isTrimmed: Bool { strokeStart > 0 || strokeEnd < 1 }

    /// The fill, and then the line.
    package var shapes: [Shape] {
      var inside = Shape(path: path, fill: fillColor)
      inside.fillRule = fillRule
      let shown = isTrimmed ? path.trimmed(from: strokeStart, to: strokeEnd) : path
      var line = Shape(path: shown, stroke: strokeColor, lineWidth: lineWidth)
      line.lineCap = lineCap
      line.lineJoin = lineJoin
      line.miterLimit = miterLimit
      line.dash = lineDashPattern
      line.dashPhase = lineDashPhase
      return [inside, line].filter { ($0.fill ?? $0.stroke ?? .clear).alpha > 0 }
    }
  }
}
