import CText

/// A choice of font at one size, as Pango describes it.
final class SizedFont {
  struct Request: Hashable {
    let choice: FontChoice
    /// Families, with commas between.
    let fallback: String
    /// `size` is in Pango's units.
    let size: Double
  }

  let choice: FontChoice
  let size: Double
  let description = c.pango_font_description_new()
  /// `primary` is nil where there is no font at all.
  let primary: LoadedFont?

  /// Pango's nine widths, in per cent.
  private static let widths: [Double] = [50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200]

  init(_ request: Request, in map: FontMap) {
    let choice = request.choice
    let stretch = Self.widths.firstIndex { $0 + 5 > choice.width } ?? 8
    c.pango_font_description_set_family(description, choice.family + "," + request.fallback)
    c.pango_font_description_set_absolute_size(description, request.size)
    c.pango_font_description_set_weight(description, Int32(choice.weight.clamped(to: 100...1000)))
    c.pango_font_description_set_style(
      description, choice.isItalic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL)
    c.pango_font_description_set_stretch(description, Int32(stretch))
    let axes = choice.axes.filter { $0.key.allSatisfy { $0.isLetter || $0.isNumber } }
    if !axes.isEmpty {
      let settings = axes.map { "\($0)=\($1)" }.sorted().joined(separator: ",")
      c.pango_font_description_set_variations(description, settings)
    }
    self.choice = choice
    size = request.size
    primary = map.load(description)
  }

  /// How it differs from what the scene asked for.
  var warnings: [String] {
    let unmet = choice.axes.compactMap { tag, value -> String? in
      guard let range = primary?.range(ofAxis: tag) else {
        return tag == "wght" ? nil : "the font has no axis \(tag.quoted)"
      }
      let ends = "\(range.lowerBound.compactDescription) to \(range.upperBound.compactDescription)"
      return range.contains(value)
        ? nil : "the axis \(tag.quoted) runs from \(ends), so the nearest end is used"
    }
    return unmet + [choice.warning].compactMap { $0 }
  }

  /// Whether the scene named the font on purpose, and it has an emoji of its own for this one.
  func keeps(_ emoji: Character) -> Bool { choice.isSpecial && primary?.has(emoji: emoji) == true }

  deinit { c.pango_font_description_free(description) }
}
