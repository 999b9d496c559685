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

  /// Whether the line covers only a part of the path. The fill is never trimmed.
  package var isTrimmed: Bool { strokeStart > 0 || strokeEnd < 1 }

  /// The fill and the trimmed line as shapes of their own, without one that has no colour.
  package var fillAndLine: [Shape] {
    var (inside, line) = (self, self)
    (inside.view, line.view) = (nil, nil)
    inside.stroke = nil
    line.fill = nil
    if isTrimmed { line.path = path.trimmed(from: strokeStart, to: strokeEnd) }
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
