/// A filled or stroked path: a view's `shape`, or an item of its `drawing`.
public struct Shape: Equatable, Sendable {
  /// Which parts of a path that crosses itself are inside.
  public enum FillRule: String, CaseIterable, Sendable {
    case nonZero, evenOdd
  }

  /// The shape of a stroke's ends.
  public enum LineCap: String, CaseIterable, Sendable {
    case butt, round, square
  }

  /// The shape of a stroke's corners.
  public enum LineJoin: String, CaseIterable, Sendable {
    case miter, round, bevel
  }

  /// The outline, in the view's bounds coordinates.
  public var path: Path
  /// The colour of the inside.
  public var fill: Color?
  /// Which parts are inside.
  public var fillRule = FillRule.nonZero
  /// The colour of the line, which lies over the fill.
  public var stroke: Color?
  /// The width of the line, in points.
  public var lineWidth: Double
  /// The shape of the line's ends.
  public var lineCap = LineCap.butt
  /// The shape of the line's corners.
  public var lineJoin = LineJoin.miter
  /// Lengths of dashes and gaps in turn. Empty is a solid line.
  public var dash: [Double] = []
  /// How the shape meets those before it in the drawing. `destinationOut` makes an eraser.
  public var blendMode = View.BlendMode.normal
  /// The longest mitre, in line widths. A sharper corner is bevelled.
  public var miterLimit: Double = 10
  /// How far into the dashes each subpath starts.
  public var dashPhase: Double = 0
  /// Where the line starts, as a fraction of the length of all subpaths together.
  public var strokeStart: Double = 0
  /// Where the line ends, as such a fraction.
  public var strokeEnd: Double = 1
  /// Whether edges are smooth. If not, a pixel is painted whole or not at all.
  public var isAntialiased = true
  /// A view that an item of `drawing` shows over its fill and line, cut to the path if it has one.
  /// Without geometry, the view shares the drawing's coordinates, and its own drawing goes on with it.
  public var view: View? {
    get { boxedView }
    set { boxedView = newValue }
  }
  @Boxed private var boxedView: View?
  /// What paints the inside in place of `fill`. Its points and radii are in the path's coordinates.
  public var fillGradient: Gradient? {
    get { extras?.fillGradient }
    set { change { $0.fillGradient = newValue } }
  }
  /// What paints the line in place of `stroke`, in the same way.
  public var strokeGradient: Gradient? {
    get { extras?.strokeGradient }
    set { change { $0.strokeGradient = newValue } }
  }
  /// The parts that are kept of the path, each of the one before.
  public var trims: [Trim] {
    get { extras?.trims ?? [] }
    set { change { $0.trims = newValue } }
  }
  @Boxed private var extras: Extras?

  private mutating func change(_ body: (inout Extras) -> Void) {
    var own = extras ?? Extras()
    body(&own)
    extras = own == Extras() ? nil : own
  }

  /// Makes a shape.
  public init(path: Path, fill: Color? = nil, stroke: Color? = nil, lineWidth: Double = 1) {
    self.path = path
    self.fill = fill
    self.stroke = stroke
    self.lineWidth = lineWidth
  }

  /// Makes an item of `drawing` that shows a view.
  public init(view: View, clippedTo path: Path = Path()) {
    self.init(path: path)
    self.view = view
  }

  package var hasView: Bool { _boxedView.isSet }

  /// How far a line can reach from the path.
  package var penReach: Double {
    lineWidth / 2 * (lineJoin == .miter ? max(miterLimit, 1.5) : 1.5)
  }

  package var hasGradient: Bool {
    _extras.satisfies { $0.fillGradient ?? $0.strokeGradient != nil }
  }

  /// Whether the fill or the line covers only a part of the path.
  package var isTrimmed: Bool {
    strokeStart > 0 || strokeEnd < 1 || _extras.satisfies { !$0.trims.isEmpty }
  }

  /// The fill and the line, trimmed, as shapes of their own. One that paints nothing is left out.
  package var fillAndLine: [Shape] {
    var inside = self
    inside.view = nil
    if _extras.isSet { (inside.path, inside.trims) = (trims.reduce(path) { $1.apply(to: $0) }, []) }
    var line = inside
    (inside.stroke, line.fill) = (nil, nil)
    if hasGradient {
      (inside.strokeGradient, line.fillGradient) = (nil, nil)
      // An opaque colour stands for the gradient wherever only the outline counts.
      if fillGradient != nil { inside.fill = .black }
      if strokeGradient != nil { line.stroke = .black }
    }
    if line.isTrimmed { line.path = line.path.trimmed(from: strokeStart, to: strokeEnd) }
    return [inside, line].filter { ($0.fill ?? $0.stroke ?? .clear).alpha > 0 }
  }

  package var extent: Rect { path.bounds.outset(by: stroke == nil ? 0 : penReach) }
}

/// A shape with its extent, since most of a long text or drawing misses any one band.
package struct MeasuredShape: Equatable, Sendable {
  package let shape: Shape
  package let extent: Rect

  package init(_ shape: Shape) {
    self.shape = shape
    extent = shape.extent
  }
}
