import CText
import ViewTree

/// Makes the libraries that set text by themselves, such as librsvg, see the standard fonts and no
/// others, on this thread. So their text is as repeatable as a label's.
package func withStandardFontsAsDefault(_ body: () throws(RenderError) -> Void) throws(RenderError)
{
  try requireTextLibraries()
  let generics = [
    ("serif", "Noto Serif"), ("Times New Roman", "Noto Serif"), ("monospace", "JetBrains Mono"),
  ]
  let aliases = generics.map { name, family in
    "<alias binding='same'><family>\(name)</family><accept><family>\(family)</family></accept></alias>"
  }
  let last =
    "<match><edit name='family' mode='append_last' binding='same'><string>Inter</string></edit></match>"
  let fonts = FontMap(moreRules: aliases.joined() + last)
  c.pango_cairo_font_map_set_default(fonts.map)
  defer {
    c.pango_cairo_font_map_set_default(nil)
    withExtendedLifetime(fonts) {}
  }
  try cairoFonts.withLock(body)
}
