import CText
import Codecs
import FileAccess
import Pixels
import ViewTree

/// One face at one size, and its glyphs as paths and images. Lengths are in Pango's units, with y
/// down.
final class LoadedFont {
  enum Glyph {
    case outline(Path)
    /// A part with no colour takes the text's.
    case layers([(Path, Color?)])
    case image(Texture, Rect)
  }

  let ascent, descent, lineGap, underlineTop, underlineThickness: Double
  let isItalic: Bool
  private(set) var cachedBytes = 0
  private let handle: OpaquePointer
  private let font: OpaquePointer?
  private var glyphs: [UInt32: Glyph] = [:]

  init(_ handle: OpaquePointer) {
    let font = c.pango_font_get_hb_font(handle)
    func metric(_ tag: hb_ot_metrics_tag_t) -> Double {
      var position: hb_position_t = 0
      c.hb_ot_metrics_get_position_with_fallback(font, tag, &position)
      return Double(position)
    }
    _ = c.g_object_ref(handle)
    self.handle = handle
    self.font = font
    var extents = hb_font_extents_t()
    _ = c.hb_font_get_h_extents(font, &extents)
    ascent = Double(extents.ascender)
    descent = -Double(extents.descender)
    lineGap = Double(extents.line_gap)
    underlineTop = -metric(HB_OT_METRICS_TAG_UNDERLINE_OFFSET)
    underlineThickness = metric(HB_OT_METRICS_TAG_UNDERLINE_SIZE)
    isItalic =
      c.hb_style_get_value(font, HB_STYLE_TAG_ITALIC) != 0
      || c.hb_style_get_value(font, HB_STYLE_TAG_SLANT_ANGLE) != 0
  }

  deinit { c.g_object_unref(handle) }

  func glyph(_ id: UInt32) throws(RenderError) -> Glyph {
    if let known = glyphs[id] { return known }
    let picture = try image(id)
    let glyph = picture ?? layers(id) ?? .outline(outline(id))
    glyphs[id] = glyph
    return glyph
  }

  private func image(_ id: UInt32) throws(RenderError) -> Glyph? {
    let blob = c.hb_ot_color_glyph_reference_png(font, id)
    defer { c.hb_blob_destroy(blob) }
    var count: UInt32 = 0
    var box = hb_glyph_extents_t()
    guard let start = c.hb_blob_get_data(blob, &count), count > 0,
      c.hb_font_get_glyph_extents(font, id, &box) != 0
    else { return nil }
    let file = try ImageFile(
      FileBytes(UnsafeRawBufferPointer(start: start, count: Int(count))), pixelLimit: 1024 * 1024)
    let texture = try file.decode(file.window(), budget: nil, deadline: Deadline())
    cachedBytes += texture.byteCount
    return .image(
      texture,
      Rect(
        x: Double(box.x_bearing), y: -Double(box.y_bearing), width: Double(box.width),
        height: -Double(box.height)))
  }

  private func layers(_ id: UInt32) -> Glyph? {
    let face = c.hb_font_get_face(font)
    var count = c.hb_ot_color_glyph_get_layers(face, id, 0, nil, nil)
    guard count > 0 else { return nil }
    var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
    _ = c.hb_ot_color_glyph_get_layers(face, id, 0, &count, &layers)
    return .layers(
      layers.map { layer in
        var found: UInt32 = 1
        var bgra: UInt32 = 0
        _ = c.hb_ot_color_palette_get_colors(face, 0, layer.color_index, &found, &bgra)
        return (
          outline(layer.glyph),
          found == 1 ? Color(hex: bgra.byteSwapped, alpha: Double(bgra & 255) / 255) : nil
        )
      })
  }

  private func outline(_ id: UInt32) -> Path {
    var path = Path()
    withUnsafeMutablePointer(to: &path) { c.hb_font_get_glyph_shape(font, id, Self.pen, $0) }
    cachedBytes += path.segments.count * MemoryLayout<Path.Segment>.stride
    return path
  }

  private nonisolated(unsafe) static let pen: OpaquePointer? = {
    let pen = c.hb_draw_funcs_create()
    c.hb_draw_funcs_set_move_to_func(
      pen, { _, path, _, x, y, _ in append(.move(flipped(x, y)), to: path) }, nil, nil)
    c.hb_draw_funcs_set_line_to_func(
      pen, { _, path, _, x, y, _ in append(.line(flipped(x, y)), to: path) }, nil, nil)
    c.hb_draw_funcs_set_cubic_to_func(
      pen,
      { _, path, _, x1, y1, x2, y2, x, y, _ in
        append(.curve(flipped(x1, y1), flipped(x2, y2), flipped(x, y)), to: path)
      }, nil, nil)
    c.hb_draw_funcs_set_close_path_func(
      pen, { _, path, _, _ in append(.close, to: path) }, nil, nil)
    return pen
  }()
}

private func flipped(_ x: Float, _ y: Float) -> Point { Point(x: Double(x), y: -Double(y)) }

private func append(_ segment: Path.Segment, to path: UnsafeMutableRawPointer?) {
  path?.assumingMemoryBound(to: Path.self).pointee.segments.append(segment)
}
