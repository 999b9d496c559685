import CText
import Codecs
import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// One face at one size, and its glyphs as paths and images. Lengths are in Pango's units, with y
/// down.
final class LoadedFont {
  enum Glyph {
    case outline(GlyphOutline)
    /// A part with no colour takes the text's.
    case layers([(GlyphOutline, Color?)])
    case painting(Painting, extent: Rect)
    case image(Texture, Rect)
    /// A glyph that cannot be drawn, with the reason and an outline that stands in and may be
    /// empty.
    case undrawable(String?, GlyphOutline)
  }

  private struct Key: Hashable {
    let id: UInt32
    /// Only a painting depends on the text's colour.
    let ink: Color?
  }

  private struct Entry {
    let glyph: Glyph
    let bytes: Int
    var payer = 0
  }

  let ascent, descent, lineGap, capHeight, xHeight: Double
  let underline, strike: (top: Double, thickness: Double)
  let isItalic: Bool
  private(set) var cachedBytes = 0
  private let handle: OpaquePointer
  private let font: OpaquePointer?
  private let face: OpaquePointer?
  private var glyphs: [Key: Entry] = [:]
  private lazy var colorTable = content(of: table("COLR")).flatMap(ColorTable.init)

  init(_ handle: OpaquePointer) {
    let font = cairoFonts.withLock { c.pango_font_get_hb_font(handle) }
    func metric(_ tag: hb_ot_metrics_tag_t) -> Double {
      var position: hb_position_t = 0
      c.hb_ot_metrics_get_position_with_fallback(font, tag, &position)
      return Double(position)
    }
    _ = c.g_object_ref(handle)
    self.handle = handle
    self.font = font
    face = c.hb_font_get_face(font)
    var extents = hb_font_extents_t()
    _ = c.hb_font_get_h_extents(font, &extents)
    ascent = Double(extents.ascender)
    descent = -Double(extents.descender)
    lineGap = Double(extents.line_gap)
    capHeight = metric(HB_OT_METRICS_TAG_CAP_HEIGHT)
    xHeight = metric(HB_OT_METRICS_TAG_X_HEIGHT)
    underline = (
      -metric(HB_OT_METRICS_TAG_UNDERLINE_OFFSET), metric(HB_OT_METRICS_TAG_UNDERLINE_SIZE)
    )
    strike = (-metric(HB_OT_METRICS_TAG_STRIKEOUT_OFFSET), metric(HB_OT_METRICS_TAG_STRIKEOUT_SIZE))
    isItalic = [HB_STYLE_TAG_ITALIC, HB_STYLE_TAG_SLANT_ANGLE].contains {
      c.hb_style_get_value(font, $0) != 0
    }
  }

  deinit { c.g_object_unref(handle) }

  /// Gives nil if the face has no such axis.
  func range(ofAxis tag: String) -> ClosedRange<Double>? {
    var axes = [hb_ot_var_axis_info_t](repeating: .init(), count: 64)
    var count = UInt32(axes.count)
    _ = c.hb_ot_var_get_axis_infos(face, 0, &count, &axes)
    let axis = axes[..<Int(count)].first { Int($0.tag).bigEndianBytes(4) == Array(tag.utf8) }
    return axis.map { Double($0.min_value)...Double(max($0.min_value, $0.max_value)) }
  }

  func has(_ scalar: Unicode.Scalar) -> Bool { id(of: scalar) != nil }

  /// Gives nil unless the characters form one glyph.
  func ligature(of scalars: [Unicode.Scalar]) -> UInt32? {
    let buffer = c.hb_buffer_create()
    defer { c.hb_buffer_destroy(buffer) }
    c.hb_buffer_add_codepoints(buffer, scalars.map(\.value), Int32(scalars.count), 0, -1)
    c.hb_buffer_guess_segment_properties(buffer)
    c.hb_shape(font, buffer, nil, 0)
    var count: UInt32 = 0
    let glyphs = c.hb_buffer_get_glyph_infos(buffer, &count)
    return count == 1 ? glyphs?.pointee.codepoint : nil
  }

  func advance(of scalar: Unicode.Scalar) -> Double? {
    id(of: scalar).map { Double(c.hb_font_get_glyph_h_advance(font, $0)) }
  }

  /// Whether a character is an emoji that this font has. One that asks for colour needs a colour
  /// font.
  func has(emoji: Character) -> Bool {
    let scalars = emoji.unicodeScalars
    let asksForColor = scalars.contains("\u{FE0F}")
    guard emoji.isEmoji || scalars.contains(where: { $0.properties.isEmoji && !$0.isASCII }) else {
      return false
    }
    if asksForColor, !["COLR", "CBDT", "sbix", "SVG "].contains(where: hasTable) { return false }
    return scalars.allSatisfy { $0.properties.isDefaultIgnorableCodePoint || id(of: $0) != nil }
  }

  /// `ink` is the text's colour, without its alpha.
  ///
  /// A budget pays once for each glyph, whether or not an earlier one has left it in the cache.
  func glyph(_ id: UInt32, ink: Color, budget: Budget) throws(RenderError) -> Glyph {
    let key = Key(id: id, ink: colorTable == nil ? nil : ink)
    if let known = glyphs[key], known.payer == budget.id { return known.glyph }
    var entry = glyphs[key] ?? load(key, ink: ink)
    entry.payer = budget.id
    glyphs[key] = entry
    try budget.spend(2000 + 2 * Double(entry.bytes), on: .text)
    return entry.glyph
  }

  private func load(_ key: Key, ink: Color) -> Entry {
    let before = cachedBytes
    let glyph = image(key.id) ?? painting(key.id, ink: ink) ?? layers(key.id) ?? plain(key.id)
    return Entry(glyph: glyph, bytes: cachedBytes - before)
  }

  private func plain(_ id: UInt32) -> Glyph {
    let path = outline(id)
    if hasContent(c.hb_ot_color_glyph_reference_svg(face, id)) {
      return .undrawable("its font has it as SVG", path)
    }
    guard path.path.segments.isEmpty else { return .outline(path) }
    let isSpace =
      id == self.id(of: " ") || id == self.id(of: "\u{A0}")
      || c.hb_font_get_glyph_h_advance(font, id) == 0
    guard !isSpace, ["sbix", "EBDT", "bdat"].contains(where: hasTable) else {
      return .outline(path)
    }
    return .undrawable("its font has it as a bitmap that is not a PNG", path)
  }

  private func image(_ id: UInt32) -> Glyph? {
    guard let png = content(of: c.hb_ot_color_glyph_reference_png(font, id)),
      let box = Rect(glyph: id, of: font)
    else { return nil }
    do {
      let file = try ImageFile(png, pixelLimit: 1024 * 1024)
      let texture = try file.decode(file.window(), workers: Workers(count: 1))
      cachedBytes += texture.byteCount
      let width = Int(texture.size.width)
      let exact = hasTable("CBDT") ? Rect(bitmapGlyph: id, of: font, pixelsWide: width) : nil
      return .image(texture, exact ?? box)
    } catch {
      return .undrawable("of its picture: \(error)", GlyphOutline(Path()))
    }
  }

  private func painting(_ id: UInt32, ink: Color) -> Glyph? {
    guard let colorTable else { return nil }
    var across: Int32 = 0
    var down: Int32 = 0
    c.hb_font_get_scale(font, &across, &down)
    let em = Double(c.hb_face_get_upem(face))
    let fromFontUnits = Affine(a: Double(across) / em, d: -Double(down) / em)
    guard let toFontUnits = fromFontUnits.inverse else { return nil }
    var outlines: [UInt32: Path] = [:]
    let sources = ColorTable.Sources(
      outline: { [self] id in
        let path = outlines[id] ?? outline(id).path.applying(toFontUnits)
        outlines[id] = path
        return path
      },
      color: { [self] in paletteColor(UInt32($0)) ?? ink })
    do {
      guard let painting = try colorTable.painting(of: id, from: sources) else { return nil }
      cachedBytes += 100 * painting.nodeCount
      return .painting(
        .transformed(fromFontUnits, painting), extent: fromFontUnits.apply(to: painting.extent))
    } catch {
      return .undrawable("its COLR paints are damaged, endless or too many", outline(id))
    }
  }

  private func layers(_ id: UInt32) -> Glyph? {
    var count = c.hb_ot_color_glyph_get_layers(face, id, 0, nil, nil)
    guard count > 0 else { return nil }
    var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
    _ = c.hb_ot_color_glyph_get_layers(face, id, 0, &count, &layers)
    return .layers(layers.map { (outline($0.glyph), paletteColor($0.color_index)) })
  }

  private func paletteColor(_ index: UInt32) -> Color? {
    var found: UInt32 = 1
    var bgra: UInt32 = 0
    _ = c.hb_ot_color_palette_get_colors(face, 0, index, &found, &bgra)
    return found == 1 ? Color(hex: bgra.byteSwapped, alpha: Double(bgra & 255) / 255) : nil
  }

  private func outline(_ id: UInt32) -> GlyphOutline {
    let path = Path(glyph: id, of: font)
    cachedBytes += path.segments.count * MemoryLayout<Path.Segment>.stride
    return GlyphOutline(path, isKept: true)
  }

  private func id(of scalar: Unicode.Scalar) -> UInt32? {
    var id: UInt32 = 0
    return c.hb_font_get_nominal_glyph(font, scalar.value, &id) != 0 ? id : nil
  }

  private func table(_ name: String) -> OpaquePointer? {
    c.hb_face_reference_table(face, name.utf8.reduce(0) { $0 << 8 | UInt32($1) })
  }

  private func hasTable(_ name: String) -> Bool { hasContent(table(name)) }

  /// Takes over a blob.
  private func hasContent(_ blob: OpaquePointer?) -> Bool {
    defer { c.hb_blob_destroy(blob) }
    return c.hb_blob_get_length(blob) > 0
  }

  /// Takes over a blob. Nil for an empty one.
  private func content(of blob: OpaquePointer?) -> FileBytes? {
    defer { c.hb_blob_destroy(blob) }
    var count: UInt32 = 0
    guard let start = c.hb_blob_get_data(blob, &count), count > 0 else { return nil }
    return FileBytes(UnsafeRawBufferPointer(start: start, count: Int(count)))
  }
}
