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
  private static let (longestSide, mostSegments) = (128.0, 400)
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
    let phases: Double = min(abs(map.a), abs(map.d)) >= 2 ? 4 : 16
    for glyph in run.glyphs {
      var place = glyph.place.then(map)
      let box = place.apply(to: glyph.outline.bounds)
      guard let id = glyph.outline.id, box.intersects(near) else { continue }
      try budget.spend(200 + box.width * box.height / 2, on: .painting)
      let (x, y) = ((phases * place.tx).rounded() / phases, (phases * place.ty).rounded() / phases)
      let (column, row) = (x.rounded(.down), y.rounded(.down))
      (place.tx, place.ty) = (x - column, y - row)
      let key = Key(outline: id, map: place)
      sum.add(
        try stencil(for: key, of: glyph.outline, budget: budget), x: Int(saturating: column),
        y: Int(saturating: row))
    }
    return sum
  }

  private static func stencil(for key: Key, of outline: GlyphOutline, budget: Budget)
    throws(RenderError) -> Stencil
  {
    if let known = kept.withLock({ $0.stencils.use(key) }) { return known }
    let made = try Stencil(outline.path, by: key.map, budget: budget)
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
