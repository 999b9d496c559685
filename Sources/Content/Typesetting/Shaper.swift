import Budgeting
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
    let font: SizedFont
    let letterSpacing: Int32

    var primaryFont: LoadedFont? { font.primary }
  }

  let unitsPerPoint: Double
  /// In points.
  let smallestSize: Double
  private(set) var styles: [Style] = []
  let budget: Budget
  private let map: FontMap
  private let language: OpaquePointer?

  /// The size of the largest font: 32 pixels, in Pango's 1024ths.
  static let em: Double = 32 * 1024

  /// A wide `kern` is laid out at a smaller size, so that it stays within this many ems of Pango's.
  private static let widestSpacing: Double = 8
  /// In font sizes. Beyond it, that smaller size would be too coarse.
  private static let widestKern: Double = 500

  /// There is a choice for each run. `fallback` lists families, with commas between.
  init(
    _ text: Text, choices: [FontChoice], fallback: String, map: FontMap, budget: Budget
  ) throws(RenderError) {
    let sizes = text.runs.map { ($0.font ?? text.font).size }
    let kerns = text.runs.map { $0.kern ?? text.kern }
    let largest = (sizes.max() ?? 1).clamped(to: 1e-9...1e12)
    let widest = kerns.map(abs).max() ?? 0
    guard widest <= Self.widestKern * largest else {
      let limit = "the limit of \(Int(Self.widestKern)) times the font size"
      throw RenderError(.limit, "a kern of \(widest.compactDescription) is past \(limit)")
    }
    unitsPerPoint = Self.em / max(largest, widest / Self.widestSpacing)
    smallestSize = sizes.min() ?? largest
    let tag = (text.language ?? "und").prefix(100).filter {
      $0.isASCII && ($0.isLetter || $0 == "-" || $0 == "_")
    }
    language = c.pango_language_from_string(tag.isEmpty ? "und" : String(tag.prefix(16)))
    c.pango_context_set_language(map.context, language)
    self.map = map
    self.budget = budget

    for (index, choice) in choices.enumerated() {
      let size = (sizes[index] * unitsPerPoint).clamped(to: 16...Self.em)
      let request = SizedFont.Request(choice: choice, fallback: fallback, size: size)
      let font = try map.font(for: request, budget: budget)
      styles.append(
        Style(font: font, letterSpacing: Int32((kerns[index] * unitsPerPoint).rounded())))
    }
  }

  enum Overflow {
    case wrap(byCharacter: Bool, justified: Bool)
    case truncate(PangoEllipsizeMode)
  }

  /// Without `isRightToLeft`, the first strong character gives the direction.
  func shape(
    _ text: ArraySlice<StyledScalar>, width: Double?, overflow: Overflow, isRightToLeft: Bool?
  ) throws(RenderError) -> [ShapedLine] {
    try budget.spend(5000 + 1500 * Double(text.count), on: .text)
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
    defer { c.g_object_unref(layout) }
    let string = String(decoding: bytes, as: UTF8.self)
    let attributes = TextAttributes(text, string: string, styles: styles, language: language)
    c.pango_layout_set_auto_dir(layout, isRightToLeft == nil ? 1 : 0)
    c.pango_layout_set_text(layout, string, Int32(bytes.count))
    c.pango_layout_set_attributes(layout, attributes.list)
    withExtendedLifetime(attributes) {}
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
