import Pixels
import Typesetting
import ViewTree

extension Canvas {
  /// Backgrounds, the stroke, the letters, and then the glyphs that have colours of their own.
  func draw(_ marks: TextMarks, by map: Affine) throws(RenderError) {
    guard let visible = visibleRect(by: map) else { return }
    try fill(marks.backgrounds.filter { $0.extent.intersects(visible) }, by: map)
    let runs = marks.runs.filter { $0.extent.outset(by: marks.strokeReach).intersects(visible) }
    if let stroke = marks.stroke {
      for run in runs {
        var outline = Shape(path: run.path, stroke: stroke.color, lineWidth: stroke.width)
        outline.lineJoin = .round
        try draw(outline, by: map)
      }
    }
    if let (gradient, box) = marks.gradient {
      try fill(runs.filter { !$0.keepsColor }, with: gradient, over: box, by: map)
    }
    let plain = marks.gradient == nil ? runs : runs.filter(\.keepsColor)
    if marks.stroke == nil {
      try clipped(to: PixelRect(touching: marks.extent, by: map)).stamp(plain, by: map)
    } else {
      // Letters have to lie exactly within their stroke.
      try fill(plain, by: map)
    }
    for (painting, extent, alpha) in marks.paintings {
      try clipped(to: PixelRect(touching: extent, by: map)).draw(painting, by: map, alpha: alpha)
    }
    for emoji in marks.emoji { try draw(emoji, by: emoji.place.then(map)) }
  }

  private func stamp(_ runs: [GlyphRun], by map: Affine) throws(RenderError) {
    for run in runs {
      let area = clip.intersection(PixelRect(touching: run.extent, by: map).outset(x: 1, y: 1))
      guard !area.isEmpty else { continue }
      if let stencil = try GlyphStencils.stencil(of: run, over: area, by: map, budget: budget) {
        fill(stencil, with: run.color)
      } else {
        try fill([run], by: map)
      }
    }
  }

  private func fill(_ runs: [GlyphRun], by map: Affine, color: Color? = nil) throws(RenderError) {
    for run in runs { try draw(Shape(path: run.path, fill: color ?? run.color), by: map) }
  }

  private func fill(_ runs: [GlyphRun], with gradient: Gradient, over box: Rect, by map: Affine)
    throws(RenderError)
  {
    let area = pixels(touching: runs.reduce(.zero) { $0.union($1.extent) }, by: map)
    guard !area.isEmpty else { return }
    let letters = try offscreen(area)
    try letters.fill(runs, by: map, color: .black)
    let colors = try offscreen(area)
    try colors.fill(with: gradient, by: Affine(from: .unit, to: box).then(map))
    colors.mask(with: letters.bitmap)
    draw(colors.bitmap)
  }

  private func draw(_ emoji: TextMarks.Emoji, by map: Affine) throws(RenderError) {
    let area = pixels(touching: emoji.frame, by: map)
    guard !area.isEmpty else { return }
    try budget.spend(500 + 2 * area.area, on: .painting)
    let side = emoji.frame.height * max(map.stretch.width, map.stretch.height)
    let sharp = try emoji.art?.texture(forSide: side, budget: budget)
    let frame = sharp == nil ? emoji.frame : EmojiArt.square(in: emoji.frame)
    try draw(
      sharp ?? emoji.texture, in: frame, edges: frame, by: map,
      style: ImageStyle(alpha: emoji.alpha))
  }
}
