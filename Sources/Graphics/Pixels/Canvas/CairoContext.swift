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

  /// `library` is nil if Cairo is not installed.
  static let library = cairo_library_load()?.pointee

  static func installedLibrary() throws(RenderError) -> CairoLibrary {
    guard let library else {
      throw RenderError(.system, "paths and text need Cairo; install the package libcairo2")
    }
    return library
  }

  init(_ bitmap: Bitmap, _ part: PixelRect, by cairo: CairoLibrary) {
    self.cairo = cairo
    let area = bitmap.area(part)
    let bytes = UnsafeMutableRawPointer(area.pixels).assumingMemoryBound(to: UInt8.self)
    let surface = cairo.image_surface_create_for_data(
      bytes, CAIRO_FORMAT_ARGB32, Int32(area.width), Int32(area.height), Int32(4 * area.stride))
    context = cairo.create(surface)
    cairo.surface_destroy(surface)
    bounds = Rect(size: part.rect.size)
    colorSpace = bitmap.colorSpace
  }

  deinit { cairo.destroy(context) }

  /// Paints a shape's fill.
  func fill(_ shape: Shape, by map: Affine, budget: Budget) throws(RenderError) {
    guard let color = shape.fill else { return }
    let parts = color.components(in: colorSpace)
    cairo.set_source_rgba(context, parts.x, parts.y, parts.z, color.alpha)
    if shape.blendMode == .destinationOut { cairo.set_operator(context, CAIRO_OPERATOR_DEST_OUT) }
    if !shape.isAntialiased { cairo.set_antialias(context, CAIRO_ANTIALIAS_NONE) }
    if shape.fillRule == .evenOdd { cairo.set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD) }
    add(try PathClipper(keeping: bounds, budget: budget).confine(shape.path.applying(map)))
    cairo.fill(context)
    let status = cairo.status(context)
    guard status != CAIRO_STATUS_SUCCESS else { return }
    throw RenderError(
      status == CAIRO_STATUS_NO_MEMORY ? .limit : .system,
      "Cairo could not draw a path: "
        + (cairo.status_to_string(status).map(String.init(cString:)) ?? ""))
  }

  fileprivate func use(_ map: Affine) {
    var matrix = cairo_matrix_t(xx: map.a, yx: map.b, xy: map.c, yy: map.d, x0: map.tx, y0: map.ty)
    cairo.set_matrix(context, &matrix)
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
    let cairo = CairoContext(self, bounds, by: try CairoContext.installedLibrary())
    cairo.use(map)
    let result = body(UnsafeMutableRawPointer(cairo.context))
    _ = consume cairo
    return result
  }
}
