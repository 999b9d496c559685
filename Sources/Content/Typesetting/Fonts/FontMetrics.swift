import ViewTree

/// The measures of a font, in points.
package struct FontMetrics: Sendable {
  package let family: String
  /// Whether another font stands in, because none has the name.
  package let isSubstitute: Bool
  /// `descent` is positive, and `leading` is the room between two lines.
  package let ascent, descent, leading, capHeight, xHeight: Double

  init(of font: Font, in shaper: Shaper) {
    let style = shaper.styles[0]
    let (choice, own) = (style.font.choice, style.font.primary)
    let unit = font.size / style.size
    family = choice.family
    isSubstitute = choice.isSubstitute
    ascent = style.reach.up * unit
    descent = style.reach.down * unit
    leading = (choice.standsForSystem ? style.lineGap : own?.lineGap ?? 0) * unit
    capHeight =
      choice.standsForSystem ? SystemFace.capHeight * font.size : (own?.capHeight ?? 0) * unit
    xHeight = choice.standsForSystem ? SystemFace.xHeight * font.size : (own?.xHeight ?? 0) * unit
  }
}
