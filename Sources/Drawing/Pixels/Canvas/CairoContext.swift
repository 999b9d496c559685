import Budgeting
import CCairo
import ViewTree

/// A Cairo context on part of a bitmap, for one shape. A short life leaves no error state or cached
/// pixels behind.
struct CairoContext: ~Copyable {
  private let cairo: CairoLibrary
  fileprivate let context: OpaquePointer?
  private let bounds: Rect
  private let colorSpace: Color.Space
  private let budget: Budget
  /// Whether `StrokeOutline` stands in for Cairo's stroker, which changed after 1.16.
  var outlinesStrokes: Bool

  /// Nil if Cairo is not installed.
  static let library = cairo_library_load()?.pointee

  static func installedLibrary() throws(RenderError) -> CairoLibrary {
    guard let library else {
      throw RenderError(.system, "paths and text need Cairo; install the package libcairo2")
    }
    return library
  }

  init(_ bitmap: Bitmap, _ part: PixelRect, by cairo: CairoLibrary, budget: Budget) {
    self.cairo = cairo
    let area = bitmap.area(part)
    let bytes = UnsafeMutableRawPointer(area.pixels).assumingMemoryBound(to: UInt8.self)
    let surface = cairo.image_surface_create_for_data(
      bytes, CAIRO_FORMAT_ARGB32, Int32(area.width), Int32(area.height), Int32(4 * area.stride))
    context = cairo.create(surface)
    cairo.surface_destroy(surface)
    bounds = Rect(size: part.rect.size)
    colorSpace = bitmap.colorSpace
    self.budget = budget
    outlinesStrokes = cairo.version() >= 1_17_00
  }

  deinit { cairo.destroy(context) }

  func draw(_ shape: Shape, by map: Affine) throws(RenderError) {
    let path = shape.path.applying(map)
    if shape.blendMode == .destinationOut { cairo.set_operator(context, CAIRO_OPERATOR_DEST_OUT) }
    if let color = shape.fill {
      use(color)
      let clipper = PathClipper(keeping: bounds, budget: budget)
      fill(try clipper.confine(path, forFill: true), by: shape.fillRule)
    }
    if let color = shape.stroke, shape.lineWidth > 0 {
      try stroke(path, of: shape, by: map, color: color)
    }
    let status = cairo.status(context)
    guard status != CAIRO_STATUS_SUCCESS else { return }
    throw RenderError(
      status == CAIRO_STATUS_NO_MEMORY ? .limit : .system,
      "Cairo could not draw a path: "
        + (cairo.status_to_string(status).map(String.init(cString:)) ?? ""))
  }

  private func fill(_ path: Path, by rule: Shape.FillRule) {
    add(path)
    cairo.set_fill_rule(
      context, rule == .evenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
    cairo.fill(context)
  }

  /// The pen is given a matrix of about unit size, and lengths take the rest of the scale: Cairo
  /// refuses extreme ones.
  private func stroke(_ curves: Path, of shape: Shape, by map: Affine, color: Color)
    throws(RenderError)
  {
    let unit = max(map.stretch.width, map.stretch.height)
    let pen = Affine(a: map.a / unit, b: map.b / unit, c: map.c / unit, d: map.d / unit)
    guard abs(pen.determinant) > 1e-6, let fromPixels = pen.inverse else { return }
    let width = shape.lineWidth * unit
    // Where the pen is wider than a whole loop, Cairo's two offset curves cancel and leave a hole.
    let path = curves.flatteningSubpaths(upTo: 1.1 * width, step: 0.5)
    usePen(of: shape, width: width)

    let reach = min(shape.strokeReach * unit, PathClipper.safeDistance)
    let clipper = PathClipper(keeping: bounds.outset(by: reach), budget: budget)
    let lengths = shape.dash.map { ($0 * unit).clamped(to: 0...1e9) }
    let dashes = lengths.count.isMultiple(of: 2) ? lengths : lengths + lengths
    let period = dashes.reduce(0, +)
    // Dashes finer than a pixel only make the line lighter, and walking them would take for ever.
    let isDashed = period > 0.25 * Double(dashes.count)
    let ink = stride(from: 0, to: dashes.count, by: 2).reduce(0) { $0 + dashes[$1] }
    use(isDashed || period == 0 || shape.lineCap != .butt ? color : color.faded(by: ink / period))
    guard isDashed else {
      let line = try clipper.confine(path, forFill: false)
      guard outlinesStrokes, StrokeOutline.isNeeded(for: line, join: shape.lineJoin) else {
        return stroke(line, by: pen)
      }
      guard let polygon = PolygonPen(width: width, under: pen) else { return }
      return fill(StrokeOutline.path(around: line, styledAs: shape, by: polygon), by: .nonZero)
    }
    for (piece, start) in try clipper.visiblePieces(of: path, measuredBy: fromPixels) {
      try budget.spend(10 * Double(dashes.count), on: .paths)
      let walked = start + shape.dashOffset * unit
      let phase = walked.isFinite ? walked.truncatingRemainder(dividingBy: period) : 0
      cairo.set_dash(context, dashes, Int32(dashes.count), phase)
      stroke(piece, by: pen)
    }
  }

  private func stroke(_ path: Path, by pen: Affine) {
    cairo.identity_matrix(context)
    add(path)
    use(pen)
    cairo.stroke(context)
  }

  private func usePen(of shape: Shape, width: Double) {
    let cap =
      switch shape.lineCap {
      case .butt: CAIRO_LINE_CAP_BUTT
      case .round: CAIRO_LINE_CAP_ROUND
      case .square: CAIRO_LINE_CAP_SQUARE
      }
    let join =
      switch shape.lineJoin {
      case .miter: CAIRO_LINE_JOIN_MITER
      case .round: CAIRO_LINE_JOIN_ROUND
      case .bevel: CAIRO_LINE_JOIN_BEVEL
      }
    cairo.set_line_width(context, width)
    cairo.set_miter_limit(context, shape.miterLimit)
    cairo.set_line_cap(context, cap)
    cairo.set_line_join(context, join)
  }

  fileprivate func use(_ map: Affine) {
    var matrix = cairo_matrix_t(xx: map.a, yx: map.b, xy: map.c, yy: map.d, x0: map.tx, y0: map.ty)
    cairo.set_matrix(context, &matrix)
  }

  private func use(_ color: Color) {
    let parts = color.components(in: colorSpace)
    cairo.set_source_rgba(context, parts.x, parts.y, parts.z, color.alpha)
  }

  private func add(_ path: Path) {
    for segment in path.segments {
      switch segment {
      case .move(let to): cairo.move_to(context, to.x, to.y)
      case .line(let to): cairo.line_to(context, to.x, to.y)
      case .curve(let first, let second, let to):
        cairo.curve_to(context, first.x, first.y, second.x, second.y, to.x, to.y)
      case .close: cairo.close_path(context)
      }
    }
  }
}

extension Bitmap {
  /// Lends a Cairo context on all of the bitmap to a library that draws. `map` leads to the pixels.
  package func withCairo<Result>(by map: Affine, _ body: (UnsafeMutableRawPointer?) -> Result)
    throws(RenderError) -> Result
  {
    let cairo = CairoContext(
      self, bounds, by: try CairoContext.installedLibrary(), budget: .unlimited)
    cairo.use(map)
    let result = body(UnsafeMutableRawPointer(cairo.context))
    _ = consume cairo
    return result
  }
}
