import Budgeting
import Pixels
import Typesetting
import ViewTree

/// Small upright glyphs, rasterized once for each size and place within a pixel, for all threads.
enum GlyphStencils {
  private struct Key: Hashable {
    let outline: Int
    /// The map moves by less than a pixel.
    let map: Affine
  }

  private struct SmallGlyph {
    let id: Int
    let outline: GlyphOutline
    /// The place and the box are in pixels.
    let place: Affine
    let box: Rect

    /// Gives nil for a glyph that is turned, large or intricate, and so is drawn from its outline.
    init?(_ outline: GlyphOutline, at place: Affine) {
      box = place.apply(to: outline.bounds)
      guard let id = outline.id, place.b == 0, outline.path.segments.count <= 200,
        box.width <= 128, box.height <= 128
      else { return nil }
      (self.id, self.outline, self.place) = (id, outline, place)
    }
  }

  private static let bytesPerGeneration = 1 << 20
  private static let kept = Locked((stencils: GenerationalCache<Key, Stencil>(), newBytes: 0))

  /// What a run covers of an area. Nil unless all of its glyphs can have stencils.
  static func stencil(of run: GlyphRun, over area: PixelRect, by map: Affine, budget: Budget)
    throws(RenderError) -> Stencil?
  {
    guard area.area < 1e6, map.b == 0, map.c == 0,
      case let glyphs = run.glyphs.compactMap({ SmallGlyph($0.outline, at: $0.place.then(map)) }),
      glyphs.count == run.glyphs.count
    else { return nil }
    try budget.spend(area.area / 4, on: .painting)
    var sum = Stencil(area)
    let near = area.rect.outset(by: 1)
    // A glyph moves so little that pictures at all scales agree.
    let scale = min(abs(map.a), abs(map.d))
    let phases: Double = scale >= 3 ? 4 : scale >= 2 ? 8 : 16
    // Places are often just between two phases, where the last bit must not decide.
    func nearest(_ place: Double) -> Double { (phases * place + 1e-6).rounded() / phases }
    for glyph in glyphs where glyph.box.intersects(near) {
      var place = glyph.place
      // A kept stencil is charged as a new one, so the cache never decides a refusal.
      try budget.spend(100 * Double(glyph.outline.path.segments.count), on: .paths)
      try budget.spend(glyph.box.width * glyph.box.height / 2, on: .painting)
      let (x, y) = (nearest(place.tx), nearest(place.ty))
      let (column, row) = (x.rounded(.down), y.rounded(.down))
      (place.tx, place.ty) = (x - column, y - row)
      let key = Key(outline: glyph.id, map: place)
      sum.add(
        try stencil(for: key, of: glyph.outline), x: Int(saturating: column),
        y: Int(saturating: row))
    }
    return sum
  }

  private static func stencil(for key: Key, of outline: GlyphOutline)
    throws(RenderError) -> Stencil
  {
    if let known = kept.withLock({ $0.stencils.use(key) }) { return known }
    var made = try Stencil(outline.path, by: key.map)
    // The eye sees no difference, and a PNG of text loses a quarter of its bytes.
    made.coarsen()
    kept.withLock { kept in
      kept.stencils.keep(made, for: key)
      kept.newBytes += made.byteCount + 200
      guard kept.newBytes > bytesPerGeneration else { return }
      kept.stencils.sweep()
      kept.newBytes = 0
    }
    return made
  }
}
