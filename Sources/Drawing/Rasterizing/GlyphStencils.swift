import Budgeting
import Pixels
import Typesetting
import ViewTree

/// Small upright glyphs, rasterized once for each size and place within a pixel, for all threads.
enum GlyphStencils {
  private struct Key: Hashable {
    let outline: Int
    /// Its translation is less than a pixel.
    let map: Affine
  }

  /// The sides in pixels, and the segments, past which a glyph is drawn from its outline.
  private static let (longestSide, mostSegments) = (128.0, 200)
  private static let bytesPerGeneration = 1 << 20
  private static let kept = Locked((stencils: GenerationalCache<Key, Stencil>(), newBytes: 0))

  /// Whether all of a run's glyphs can have stencils.
  static func suit(_ run: GlyphRun, by map: Affine) -> Bool {
    map.b == 0 && map.c == 0
      && run.glyphs.allSatisfy { glyph in
        let box = glyph.place.then(map).apply(to: glyph.outline.bounds)
        return glyph.outline.id != nil && glyph.place.b == 0
          && glyph.outline.path.segments.count <= mostSegments
          && box.width <= longestSide && box.height <= longestSide
      }
  }

  /// What a run that suits them covers of an area.
  static func stencil(of run: GlyphRun, over area: PixelRect, by map: Affine, budget: Budget)
    throws(RenderError) -> Stencil
  {
    var sum = Stencil(area)
    let near = area.rect.outset(by: 1)
    // A glyph moves so little that pictures at all scales agree.
    let scale = min(abs(map.a), abs(map.d))
    let phases: Double = scale >= 3 ? 4 : scale >= 2 ? 8 : 16
    // Places are often just between two phases, where the last bit must not decide.
    func nearest(_ place: Double) -> Double { (phases * place + 1e-6).rounded() / phases }
    for glyph in run.glyphs {
      var place = glyph.place.then(map)
      let box = place.apply(to: glyph.outline.bounds)
      guard let id = glyph.outline.id, box.intersects(near) else { continue }
      // A kept stencil is charged as a new one, so the cache never decides a refusal.
      try budget.spend(100 * Double(glyph.outline.path.segments.count), on: .paths)
      try budget.spend(box.width * box.height / 2, on: .painting)
      let (x, y) = (nearest(place.tx), nearest(place.ty))
      let (column, row) = (x.rounded(.down), y.rounded(.down))
      (place.tx, place.ty) = (x - column, y - row)
      let key = Key(outline: id, map: place)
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
    let made = try Stencil(outline.path, by: key.map)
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
