import Budgeting
import CText
import ViewTree

/// Pango, set up for one view's text: it shapes a paragraph and breaks it into lines.
///
/// The largest font is always laid out at the same size, and the result is scaled. So lines never
/// depend on the output's scale, extreme sizes cannot overflow Pango's integers, and the font map
/// holds few fonts.
final class Shaper {
  enum Overflow {
    case wrap(byCharacter: Bool, justified: Bool)
    case truncate(PangoEllipsizeMode)
  }

  let unitsPerPoint: Double
  /// One for each run.
  private(set) var styles: [RunStyle] = []
  let grid: PixelGrid
  let budget: Budget
  private let map: FontMap
  private let language: OpaquePointer?
  private let fallback: String
  private let hasOwnEmoji: Bool

  /// The size of the largest font: 32 pixels, in Pango's 1024ths.
  static let em: Double = 32 * 1024

  /// With a wide `kern` or image, text is laid out smaller, so that those stay within this many of
  /// Pango's ems.
  private static let widestSpacing: Double = 8
  /// The widest spacing in font sizes. Beyond it, the size that text is laid out at would be too
  /// coarse.
  private static let widestAllowed: Double = 500

  init(_ text: Text, fonts: FontChooser, grid: PixelGrid, budget: Budget) throws(RenderError) {
    // Choosing may replace the map, so it comes first.
    let choices = try text.runs.map { run throws(RenderError) in
      try fonts.choice(for: run.font ?? text.font, budget: budget)
    }
    self.grid = grid
    self.budget = budget
    map = fonts.map
    hasOwnEmoji = fonts.hasOwnEmoji
    unitsPerPoint = try Self.unitsPerPoint(for: text)
    fallback = text.fallbackFamilies
    language = c.pango_language_from_string(text.languageTag)
    c.pango_context_set_language(map.context, language)
    for (run, choice) in zip(text.runs, choices) {
      let font = try font(choice, pointSize: (run.font ?? text.font).size)
      styles.append(RunStyle(run, of: text, font: font, unitsPerPoint: unitsPerPoint))
    }
  }

  /// Whether an emoji is to be set in the standard emoji font, which the run then has.
  func takesEmojiFont(for emoji: Character, in index: Int) throws(RenderError) -> Bool {
    let style = styles[index]
    guard !hasOwnEmoji, !style.font.keeps(emoji) else { return false }
    let choice = FontChoice(family: "Noto Color Emoji", weight: 400, isItalic: false)
    if style.emojiFont == nil {
      styles[index].emojiFont = try font(choice, pointSize: style.emojiSize)
    }
    return styles[index].emojiFont?.primary?.has(emoji: emoji) == true
  }

  /// Without `isRightToLeft`, the first strong character gives the direction.
  func shape(
    _ text: ArraySlice<StyledScalar>, width: Double?, overflow: Overflow, isRightToLeft: Bool?
  ) throws(RenderError) -> [ShapedLine] {
    try budget.spend(5000 + 1500 * Double(text.count), on: .text)
    let encoded = EncodedText(text)
    c.pango_context_set_base_dir(
      map.context, isRightToLeft == true ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR)
    let layout = c.pango_layout_new(map.context)
    defer { c.g_object_unref(layout) }
    let attributes = TextAttributes(
      text, string: encoded.string, styles: styles, language: language)
    c.pango_layout_set_auto_dir(layout, isRightToLeft == nil ? 1 : 0)
    c.pango_layout_set_text(layout, encoded.string, Int32(encoded.string.utf8.count))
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
    let list = cairoFonts.withLock { c.pango_layout_get_lines_readonly(layout) }
    let lines = elements(list, as: PangoLayoutLine.self)
    return lines.map { line($0, of: encoded) }
  }

  private static func unitsPerPoint(for text: Text) throws(RenderError) -> Double {
    let largest = (text.runs.map { ($0.font ?? text.font).size }.max() ?? 1).clamped(
      to: 1e-9...1e12)
    let widths = text.runs.map { max(abs($0.kern ?? text.kern ?? 0), $0.size?.width ?? 0) }
    let widest = widths.max() ?? 0
    guard widest <= widestAllowed * largest else {
      let limit = "the limit of \(Int(widestAllowed)) times the font size"
      throw RenderError(
        .limit, "a kern or an image of \(widest.compactDescription) is past \(limit)")
    }
    return em / max(largest, widest / widestSpacing)
  }

  private func font(_ choice: FontChoice, pointSize: Double) throws(RenderError) -> SizedFont {
    // Rounding lets labels of different sizes share a font.
    let size = (pointSize * unitsPerPoint).clamped(to: 16...2 * Self.em).rounded(places: 6)
    let request = SizedFont.Request(choice: choice, fallback: fallback, size: size)
    return try map.font(for: request, budget: budget)
  }

  /// Pango puts half of a character's spacing on each side of it. It counts all of that when it
  /// wraps, and then takes it off at both ends of each line.
  private func trimmedSpacing(of line: ShapedLine) -> Double {
    func halves(of piece: ShapedLine.Piece?) -> (left: Int, right: Int) {
      let first = piece.flatMap { line.scalars[$0.characters].first }
      let spacing = first.flatMap { styles[$0.style].spacing(after: $0) } ?? 0
      // Pango keeps whole pixels whole.
      let left = spacing % 1024 == 0 ? (spacing / 2 + 512) & ~1023 : spacing / 2
      return (left, spacing - left)
    }
    return Double(halves(of: line.pieces.first).left + halves(of: line.pieces.last).right)
  }

  private func line(_ line: UnsafeMutablePointer<PangoLayoutLine>, of text: EncodedText)
    -> ShapedLine
  {
    let scalars = text.scalars[text.indices(line.pointee.start_index, line.pointee.length)]
    let direction = c.pango_layout_line_get_resolved_direction(line)
    var shaped = ShapedLine(scalars: scalars, isRightToLeft: direction == PANGO_DIRECTION_RTL)
    for run in elements(line.pointee.runs, as: PangoGlyphItem.self) {
      shaped.pieces.append(piece(run.pointee, of: text, start: shaped.width))
    }
    shaped.lastSpacing = trimmedSpacing(of: shaped)
    return shaped
  }

  private func piece(_ run: PangoGlyphItem, of text: EncodedText, start: Double) -> ShapedLine.Piece
  {
    let item = run.item.pointee
    let string = run.glyphs.pointee
    let characters = text.indices(item.offset, item.length)
    // Pango pads an ellipsis until the line is full. UIKit leaves no gap.
    let isEllipsis = Int32(item.analysis.flags) & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS != 0
    let unpadded = isEllipsis ? item.analysis.font.flatMap(c.pango_font_get_hb_font) : nil
    let font = item.analysis.font.map(map.font)
    var x = start
    let glyphs = (0..<Int(string.num_glyphs)).map { index in
      let glyph = string.glyphs[index]
      let natural = unpadded.map { c.hb_font_get_glyph_h_advance($0, glyph.glyph) }
      let advance = Double(natural ?? glyph.geometry.width)
      defer { x += advance }
      let character = text.index(ofByte: item.offset + string.log_clusters[index])
      let emoji = text.scalars[character...].leadingEmoji
      let isStandIn = emoji.contains(where: \.isFightCloudInSequence)
      return ShapedLine.Glyph(
        id: (isStandIn ? font?.ligature(of: emoji.map(\.value)) : nil) ?? glyph.glyph,
        origin: Point(x: x + Double(glyph.geometry.x_offset), y: Double(glyph.geometry.y_offset)),
        advance: advance, character: character)
    }
    let first = min(characters.lowerBound, text.scalars.endIndex - 1)
    return ShapedLine.Piece(
      font: font, style: text.scalars[first].style, glyphs: glyphs,
      start: start, end: x, characters: characters, isEllipsis: isEllipsis)
  }
}

private func elements<Element>(
  _ list: UnsafeMutablePointer<GSList>?, as _: Element.Type
) -> [UnsafeMutablePointer<Element>] {
  guard let list else { return [] }
  return sequence(first: list) { $0.pointee.next }.map {
    $0.pointee.data.assumingMemoryBound(to: Element.self)
  }
}
