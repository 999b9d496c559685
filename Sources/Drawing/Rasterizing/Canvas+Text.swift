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
    func fillLetters(_ runs: [GlyphRun], on canvas: Canvas, color: Color?) throws(RenderError) {
      // Letters have to lie exactly within their stroke.
      guard marks.stroke == nil else { return try canvas.fill(runs, by: map, color: color) }
      try canvas.clipped(to: PixelRect(touching: marks.extent, by: map))
        .stamp(runs, by: map, color: color)
    }
    if let (gradient, box) = marks.gradient {
      let shaded = runs.filter { !$0.keepsColor }
      let area = pixels(touching: shaded.reduce(.zero) { $0.union($1.extent) }, by: map)
      if !area.isEmpty {
        let letters = try offscreen(area.outset(x: 1, y: 1).intersection(clip))
        try fillLetters(shaded, on: letters, color: .black)
        try fill(letters.bitmap, with: gradient, by: Affine(from: .unit, to: box).then(map))
      }
    }
    try fillLetters(marks.gradient == nil ? runs : runs.filter(\.keepsColor), on: self, color: nil)
    for (painting, extent, alpha) in marks.paintings {
      try clipped(to: PixelRect(touching: extent, by: map)).draw(painting, by: map, alpha: alpha)
    }
    for emoji in marks.emoji { try draw(emoji, by: emoji.place.then(map)) }
  }

  private func stamp(_ runs: [GlyphRun], by map: Affine, color: Color?) throws(RenderError) {
    for run in runs {
      let area = clip.intersection(PixelRect(touching: run.extent, by: map).outset(x: 1, y: 1))
      guard !area.isEmpty else { continue }
      if let stencil = try GlyphStencils.stencil(of: run, over: area, by: map, budget: budget) {
        fill(stencil, with: color ?? run.color)
      } else {
        try fill([run], by: map, color: color)
      }
    }
  }

  private func fill(_ runs: [GlyphRun], by map: Affine, color: Color? = nil) throws(RenderError) {
    for run in runs { try draw(Shape(path: run.path, fill: color ?? run.color), by: map) }
  }

  private func fill(_ mask: Bitmap, with gradient: Gradient, by map: Affine) throws(RenderError) {
    let colors = try offscreen(mask.bounds)
    try colors.fill(with: gradient, by: map)
    colors.mask(with: mask)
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
