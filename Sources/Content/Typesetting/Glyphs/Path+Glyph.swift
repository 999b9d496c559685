import CText
import ViewTree

extension Path {
  /// The outline of a glyph of a HarfBuzz font, with y down.
  init(glyph: UInt32, of font: OpaquePointer?) {
    self.init()
    withUnsafeMutablePointer(to: &self) { c.hb_font_get_glyph_shape(font, glyph, pen, $0) }
  }
}

private nonisolated(unsafe) let pen: OpaquePointer? = {
  let move: hb_draw_move_to_func_t = { _, path, _, x, y, _ in append(.move(flipped(x, y)), to: path)
  }
  let line: hb_draw_line_to_func_t = { _, path, _, x, y, _ in append(.line(flipped(x, y)), to: path)
  }
  let curve: hb_draw_cubic_to_func_t = { _, path, _, x1, y1, x2, y2, x, y, _ in
    append(.curve(flipped(x1, y1), flipped(x2, y2), flipped(x, y)), to: path)
  }
  let pen = c.hb_draw_funcs_create()
  c.hb_draw_funcs_set_move_to_func(pen, move, nil, nil)
  c.hb_draw_funcs_set_line_to_func(pen, line, nil, nil)
  c.hb_draw_funcs_set_cubic_to_func(pen, curve, nil, nil)
  c.hb_draw_funcs_set_close_path_func(pen, { _, path, _, _ in append(.close, to: path) }, nil, nil)
  return pen
}()

private func flipped(_ x: Float, _ y: Float) -> Point { Point(x: Double(x), y: -Double(y)) }

private func append(_ segment: Path.Segment, to path: UnsafeMutableRawPointer?) {
  path?.assumingMemoryBound(to: Path.self).pointee.segments.append(segment)
}
