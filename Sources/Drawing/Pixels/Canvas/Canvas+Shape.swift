import CCairo
import ViewTree

extension Canvas {
  /// The version of the general rasterizer.
  package static var cairoVersion: String { String(cString: cairo_version_string()) }

  /// Cairo's surfaces end at 32,767 pixels, and its rasterizer overflows somewhat beyond.
  private static let longestSide = 16_384

  private static let travelPerStrip: Double = 300_000

  /// Fills, then strokes. This is the general rasterizer.
  package func draw(_ shape: Shape, by map: Affine, deadline: Deadline = Deadline())
    throws(RenderError)
  {
    let area = clip.intersection(PixelRect(covering: map.apply(to: shape.extent)))
    guard !area.isEmpty, map.inverse != nil else { return }
    // Cairo cannot be interrupted, so a dense scribble is drawn in strips with the deadline checked
    // between them.
    let travel =
      shape.path.segments.count < 1000
      ? 0 : shape.path.verticalTravel(under: map, within: area.rect.minY...area.rect.maxY)
    let rows = Int(saturating: Double(area.height) * Self.travelPerStrip / (travel + 1))
    for band in area.bands(ofHeight: rows.clamped(to: 1...Self.longestSide)) {
      for x in stride(from: band.minX, to: band.maxX, by: Self.longestSide) {
        let tile = PixelRect(
          minX: x, minY: band.minY, maxX: min(band.maxX, x + Self.longestSide), maxY: band.maxY)
        try deadline.check()
        let cairo = CairoContext(bitmap, tile)
        cairo.draw(shape, by: map.translated(by: -tile.rect.origin))
        try cairo.check()
      }
    }
  }
}

/// A Cairo context on part of a bitmap, for one shape. A short life leaves no error state or cached
/// pixels behind.
private struct CairoContext: ~Copyable {
  private let context: OpaquePointer?
  private let bounds: Rect

  init(_ bitmap: Bitmap, _ part: PixelRect) {
    let area = bitmap.area(part)
    let surface = cairo_image_surface_create_for_data(
      UnsafeMutableRawPointer(area.pixels).assumingMemoryBound(to: UInt8.self), CAIRO_FORMAT_ARGB32,
      Int32(area.width),
      Int32(area.height), Int32(4 * area.stride))
    context = cairo_create(surface)
    cairo_surface_destroy(surface)
    bounds = Rect(size: part.rect.size)
  }

  deinit { cairo_destroy(context) }

  func check() throws(RenderError) {
    let status = cairo_status(context)
    guard status == CAIRO_STATUS_SUCCESS else {
      throw RenderError(
        .system, "Cairo could not draw a path: " + String(cString: cairo_status_to_string(status)))
    }
  }

  func draw(_ shape: Shape, by map: Affine) {
    let path = shape.path.applying(map)
    if let fill = shape.fill {
      add(PathClipper(keeping: bounds).confine(path, forFill: true))
      cairo_set_fill_rule(
        context, shape.fillRule == .evenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
      use(fill)
      cairo_fill(context)
    }
    if let color = shape.stroke, shape.lineWidth > 0 {
      stroke(path, of: shape, by: map, color: color)
    }
  }

  /// The pen is given a matrix of about unit size, and lengths take the rest of the scale: Cairo
  /// refuses extreme ones.
  private func stroke(_ curves: Path, of shape: Shape, by map: Affine, color: Color) {
    let unit = max(map.stretch.width, map.stretch.height)
    let pen = Affine(a: map.a / unit, b: map.b / unit, c: map.c / unit, d: map.d / unit)
    guard abs(pen.determinant) > 1e-6, let fromPixels = pen.inverse else { return }
    let width = min(shape.lineWidth * unit, PathClipper.safeDistance)
    // Where the pen is wider than a whole loop, Cairo's two offset curves cancel and leave a hole.
    let path = curves.flatteningSubpaths(upTo: 1.1 * width, step: 0.5)
    cairo_set_line_width(context, width)
    cairo_set_miter_limit(context, Shape.miterLimit)
    cairo_set_line_cap(
      context,
      [.round: CAIRO_LINE_CAP_ROUND, .square: CAIRO_LINE_CAP_SQUARE][shape.lineCap]
        ?? CAIRO_LINE_CAP_BUTT)
    cairo_set_line_join(
      context,
      [.round: CAIRO_LINE_JOIN_ROUND, .bevel: CAIRO_LINE_JOIN_BEVEL][shape.lineJoin]
        ?? CAIRO_LINE_JOIN_MITER)

    let clipper = PathClipper(
      keeping: bounds.outset(by: min(shape.strokeReach * unit, PathClipper.safeDistance)))
    let lengths = shape.dash.map { ($0 * unit).clamped(to: 0...1e9) }
    let dashes = lengths.count.isMultiple(of: 2) ? lengths : lengths + lengths
    let period = dashes.reduce(0, +)
    // Dashes finer than a pixel only make the line lighter, and walking them would take for ever.
    let isDashed = period > 0.25 * Double(dashes.count)
    let ink = stride(from: 0, to: dashes.count, by: 2).reduce(0) { $0 + dashes[$1] }
    use(isDashed || period == 0 || shape.lineCap != .butt ? color : color.faded(by: ink / period))
    for (piece, start) in isDashed
      ? clipper.visiblePieces(of: path, measuredBy: fromPixels)
      : [(clipper.confine(path, forFill: false), 0)]
    {
      cairo_identity_matrix(context)
      add(piece)
      var matrix = cairo_matrix_t(xx: pen.a, yx: pen.b, xy: pen.c, yy: pen.d, x0: 0, y0: 0)
      cairo_set_matrix(context, &matrix)
      if isDashed {
        cairo_set_dash(
          context, dashes, Int32(dashes.count),
          start.isFinite ? start.truncatingRemainder(dividingBy: period) : 0)
      }
      cairo_stroke(context)
    }
  }

  private func use(_ color: Color) {
    cairo_set_source_rgba(context, color.red, color.green, color.blue, color.alpha)
  }

  private func add(_ path: Path) {
    for segment in path.segments {
      switch segment {
      case .move(let to): cairo_move_to(context, to.x, to.y)
      case .line(let to): cairo_line_to(context, to.x, to.y)
      case .curve(let first, let second, let to):
        cairo_curve_to(context, first.x, first.y, second.x, second.y, to.x, to.y)
      case .close: cairo_close_path(context)
      }
    }
  }
}
