import CText
import ViewTree

extension Rect {
  /// The box of a glyph of a HarfBuzz font, with y down.
  init?(glyph: UInt32, of font: OpaquePointer?) {
    var box = hb_glyph_extents_t()
    guard c.hb_font_get_glyph_extents(font, glyph, &box) != 0 else { return nil }
    self.init(
      x: Double(box.x_bearing), y: -Double(box.y_bearing), width: Double(box.width),
      height: -Double(box.height))
  }

  /// The box of a CBDT bitmap. HarfBuzz rounds it twice, and each version in its own way, which
  /// would move emoji from one system to the next. This rounds as version 6 does.
  init?(bitmapGlyph glyph: UInt32, of font: OpaquePointer?, pixelsWide: Int) {
    let face = c.hb_font_get_face(font)
    let unscaled = c.hb_font_create(face)
    defer { c.hb_font_destroy(unscaled) }
    guard let box = Rect(glyph: glyph, of: unscaled), box.width > 0 else { return nil }
    var across: Int32 = 0
    var down: Int32 = 0
    c.hb_font_get_scale(font, &across, &down)
    let em = Double(c.hb_face_get_upem(face))
    let unitsPerPixel = em / max(1, (em * Double(pixelsWide) / box.width).rounded())
    func scaled(_ units: Double, to scale: Int32) -> Double {
      let pixels = (units / unitsPerPixel).rounded()
      let coarse = (pixels * Double(scale) / em + 0.5).rounded(.down)
      return Double((Float(coarse) * Float(unitsPerPixel) + 0.5).rounded(.down))
    }
    self.init(
      x: scaled(box.minX, to: across), y: -scaled(-box.minY, to: down),
      width: scaled(box.width, to: across), height: -scaled(-box.height, to: down))
  }
}
