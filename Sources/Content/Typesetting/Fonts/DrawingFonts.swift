import Budgeting
import CText
import FileAccess
import ViewTree

/// The family and the style that a style sheet gives a font, in place of its own.
package struct FontAlias: Sendable {
  let family: String
  let weight: Double?
  let isItalic: Bool

  package init(family: String, weight: Double?, isItalic: Bool) {
    (self.family, self.weight, self.isItalic) = (family, weight, isItalic)
  }
}

/// The fonts of a drawing that sets its own text, as an SVG does: those that it embeds, and the
/// standard ones. It sees none of the machine's, so its text is as repeatable as a label's.
package final class DrawingFonts {
  private var embedded: FontCatalog?
  private var measuring: FontMap?

  private static let generics = [
    ("serif", "Noto Serif"), ("Times New Roman", "Noto Serif"), ("monospace", "JetBrains Mono"),
  ]

  package init() {}

  package func embed(_ fonts: [(alias: FontAlias, bytes: FileBytes)], budget: Budget)
    throws(RenderError)
  {
    guard !fonts.isEmpty else { return }
    try requireTextLibraries()
    let files = try fonts.map { alias, bytes throws(RenderError) in
      let file = try FontFile(name: alias.family.quoted, bytes: bytes, budget: budget)
      file.alias = alias
      return file
    }
    embedded = try FontCatalog(files: files).over(embedded)
    measuring = nil
  }

  /// The metrics of the first font of a list with commas, as parts of its size.
  package func metrics(of families: String, budget: Budget) throws(RenderError)
    -> (ascent: Double, descent: Double, xHeight: Double)
  {
    let map = if let measuring { measuring } else { try makeMap() }
    measuring = map
    let choice = FontChoice(family: families, weight: 400, isItalic: false)
    let request = SizedFont.Request(choice: choice, fallback: "", size: Shaper.em)
    guard let font = try map.font(for: request, budget: budget).primary else { return (0, 0, 0) }
    return (font.ascent / Shaper.em, font.descent / Shaper.em, font.xHeight / Shaper.em)
  }

  /// Makes these the fonts of the libraries that set text by themselves, on this thread.
  package func asDefault(_ body: () throws(RenderError) -> Void) throws(RenderError) {
    measuring = nil
    let fonts = try makeMap()
    c.pango_cairo_font_map_set_default(fonts.map)
    defer {
      c.pango_cairo_font_map_set_default(nil)
      withExtendedLifetime(fonts) {}
    }
    try cairoFonts.withLock(body)
  }

  private func makeMap() throws(RenderError) -> FontMap {
    try requireTextLibraries()
    let aliases = Self.generics.map { name, family in
      "<alias binding='same'><family>\(name)</family><accept><family>\(family)</family></accept></alias>"
    }
    let last =
      "<match><edit name='family' mode='append_last' binding='same'><string>Inter</string></edit></match>"
    return FontMap(own: embedded, moreRules: aliases.joined() + last)
  }
}
