import CText
import ViewTree

/// A character, and the number of the run that styles it.
struct StyledScalar {
  var value: Unicode.Scalar
  var style: Int
}

/// One line of glyphs, from left to right, in Pango's units.
struct ShapedLine {
  struct Piece {
    /// Nil where there is no font at all.
    let font: LoadedFont?
    let style: Int
    let glyphs: [(id: UInt32, origin: Point, advance: Double)]
    let start, end: Double
  }

  var pieces: [Piece] = []
  /// The number of characters before it in what was shaped.
  var start = 0
  var isRightToLeft = false

  var width: Double { pieces.last?.end ?? 0 }
}

/// Pango, set up for one view's text: it shapes a paragraph and breaks it into lines.
///
/// The largest font is always laid out at the same size, and the result is scaled. So lines never
/// depend on the output's scale, extreme sizes cannot overflow Pango's integers, and the font map
/// holds few fonts.
final class Shaper {
  struct Style {
    let description: OpaquePointer?
    let primaryFont: LoadedFont?
    let letterSpacing: Int32
    let isItalic: Bool
  }

  let unitsPerPoint: Double
  let styles: [Style]
  private let map: FontMap

  /// The size of the largest font: 32 pixels, in Pango's 1024ths.
  static let em: Double = 32 * 1024

  /// `families` holds each run's own family and its fallbacks, with commas between.
  init(_ text: Text, families: [String], map: FontMap, deadline: Deadline) throws(RenderError) {
    let fonts = text.runs.map { $0.font ?? text.font }
    let unitsPerPoint = Self.em / (fonts.map(\.size).max() ?? 1).clamped(to: 1e-9...1e12)
    let language = (text.language ?? "und").filter {
      $0.isASCII && ($0.isLetter || $0 == "-" || $0 == "_")
    }.prefix(16)
    c.pango_context_set_language(map.context, c.pango_language_from_string(String(language)))
    styles = fonts.indices.map { index in
      let description = c.pango_font_description_new()
      c.pango_font_description_set_family(description, families[index])
      c.pango_font_description_set_absolute_size(
        description, (fonts[index].size * unitsPerPoint).clamped(to: 16...Self.em))
      c.pango_font_description_set_weight(
        description, Int32(fonts[index].weight.clamped(to: 100...1000)))
      c.pango_font_description_set_style(
        description, fonts[index].isItalic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL)
      // Each new size takes milliseconds. Past the deadline the rest are skipped, so that all
      // styles can still be freed.
      let handle =
        (try? deadline.check()) == nil ? nil : c.pango_context_load_font(map.context, description)
      defer { if let handle { c.g_object_unref(handle) } }
      let spacing = ((text.runs[index].kern ?? text.kern) * unitsPerPoint).clamped(
        to: -Self.em...8 * Self.em)
      return Style(
        description: description, primaryFont: handle.map(map.font),
        letterSpacing: Int32(spacing.rounded()),
        isItalic: fonts[index].isItalic)
    }
    self.unitsPerPoint = unitsPerPoint
    self.map = map
    try deadline.check()
  }

  deinit { for style in styles { c.pango_font_description_free(style.description) } }

  enum Overflow {
    case wrap(byCharacter: Bool, justified: Bool)
    case truncate(PangoEllipsizeMode)
  }

  /// Without `isRightToLeft`, the first strong character gives the direction.
  func shape(
    _ text: ArraySlice<StyledScalar>, width: Double?, overflow: Overflow, isRightToLeft: Bool?
  ) -> [ShapedLine] {
    var bytes: [UInt8] = []
    var owners: [Int] = []
    for (index, scalar) in zip(text.indices, text) {
      UTF8.encode(scalar.value) {
        bytes.append($0)
        owners.append(index)
      }
    }
    c.pango_context_set_base_dir(
      map.context, isRightToLeft == true ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR)
    let layout = c.pango_layout_new(map.context)
    let attributes = attributes(of: text)
    defer {
      c.pango_attr_list_unref(attributes)
      c.g_object_unref(layout)
    }
    c.pango_layout_set_auto_dir(layout, isRightToLeft == nil ? 1 : 0)
    c.pango_layout_set_text(layout, String(decoding: bytes, as: UTF8.self), Int32(bytes.count))
    c.pango_layout_set_attributes(layout, attributes)
    // Two units of slack let text fit the very width that it was measured at.
    if let width { c.pango_layout_set_width(layout, Int32(Int(saturating: max(0, width) + 2))) }
    switch overflow {
    case .wrap(let byCharacter, let justified):
      c.pango_layout_set_wrap(layout, byCharacter ? PANGO_WRAP_CHAR : PANGO_WRAP_WORD_CHAR)
      c.pango_layout_set_justify(layout, justified ? 1 : 0)
    case .truncate(let mode): c.pango_layout_set_ellipsize(layout, mode)
    }

    func owner(ofByte offset: Int32) -> Int {
      owners.isEmpty ? text.startIndex : owners[min(Int(offset), owners.count - 1)]
    }
    return elements(c.pango_layout_get_lines_readonly(layout), as: PangoLayoutLine.self).map {
      line in
      var shaped = ShapedLine(start: owner(ofByte: line.pointee.start_index) - text.startIndex)
      shaped.isRightToLeft = c.pango_layout_line_get_resolved_direction(line) == PANGO_DIRECTION_RTL
      for run in elements(line.pointee.runs, as: PangoGlyphItem.self) {
        shaped.pieces.append(
          piece(
            run.pointee, style: text[owner(ofByte: run.pointee.item.pointee.offset)].style,
            start: shaped.width))
      }
      return shaped
    }
  }

  private func piece(_ run: PangoGlyphItem, style: Int, start: Double) -> ShapedLine.Piece {
    let analysis = run.item.pointee.analysis
    // Pango pads an ellipsis until the line is full. UIKit leaves no gap.
    let unpadded =
      Int32(analysis.flags) & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS == 0
      ? nil : analysis.font.flatMap(c.pango_font_get_hb_font)
    var x = start
    let glyphs = UnsafeBufferPointer(
      start: run.glyphs.pointee.glyphs, count: Int(run.glyphs.pointee.num_glyphs)
    ).map {
      glyph in
      let advance = Double(
        unpadded.map { c.hb_font_get_glyph_h_advance($0, glyph.glyph) } ?? glyph.geometry.width)
      defer { x += advance }
      return (
        glyph.glyph,
        Point(x: x + Double(glyph.geometry.x_offset), y: Double(glyph.geometry.y_offset)), advance
      )
    }
    return ShapedLine.Piece(
      font: analysis.font.map(map.font), style: style, glyphs: glyphs, start: start, end: x)
  }

  private func attributes(of text: ArraySlice<StyledScalar>) -> OpaquePointer? {
    let list = c.pango_attr_list_new()
    c.pango_attr_list_insert(list, c.pango_attr_insert_hyphens_new(0))
    /// Makes one attribute for each stretch of equal keys.
    func add(keys: [Int], _ make: (Int) -> UnsafeMutablePointer<PangoAttribute>?) {
      var start: UInt32 = 0
      var end: UInt32 = 0
      for (position, scalar) in text.enumerated() {
        end += UInt32(UTF8.width(scalar.value))
        guard position + 1 == keys.count || keys[position + 1] != keys[position] else { continue }
        if let attribute = make(keys[position]) {
          attribute.pointee.start_index = start
          attribute.pointee.end_index = end
          c.pango_attr_list_insert(list, attribute)
        }
        start = end
      }
    }
    let runs = text.map(\.style)
    add(keys: runs) { c.pango_attr_font_desc_new(styles[$0].description) }
    // A colour splits glyph runs only after shaping, so letters stay joined across it. Only its
    // being different matters.
    add(keys: runs) { c.pango_attr_foreground_new(UInt16(truncatingIfNeeded: $0), 0, 0) }
    if styles.contains(where: { $0.letterSpacing != 0 }) {
      var isJoined = false
      let spacings = text.map { scalar in
        let script = c.hb_unicode_script(c.hb_unicode_funcs_get_default(), scalar.value.value)
        if script != HB_SCRIPT_INHERITED {
          isJoined = Self.joinedScripts.contains(script) || scalar.value == "\u{640}"
        }
        return isJoined ? 0 : Int(styles[scalar.style].letterSpacing)
      }
      add(keys: spacings) { $0 == 0 ? nil : c.pango_attr_letter_spacing_new(Int32($0)) }
    }
    return list
  }

  /// Spacing would tear the letters of these apart.
  private static let joinedScripts: [hb_script_t] = [
    HB_SCRIPT_ARABIC, HB_SCRIPT_SYRIAC, HB_SCRIPT_NKO, HB_SCRIPT_MONGOLIAN, HB_SCRIPT_MANDAIC,
    HB_SCRIPT_ADLAM, HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI,
  ]
}

private func elements<Element>(_ list: UnsafeMutablePointer<GSList>?, as _: Element.Type)
  -> [UnsafeMutablePointer<
    Element
  >]
{
  guard let list else { return [] }
  return sequence(first: list) { $0.pointee.next }.map {
    $0.pointee.data.assumingMemoryBound(to: Element.self)
  }
}
