import Budgeting
import ViewTree

/// A glyph's outline, measured once.
package struct GlyphOutline: Sendable {
  package let path: Path
  package let bounds: Rect
  /// Tells an outline that a font keeps from all others. Nil for one that is made for a single use.
  package let id: Int?

  private static let lastID = Locked(0)

  init(_ path: Path, isKept: Bool = false) {
    self.path = path
    bounds = path.bounds
    id =
      isKept
      ? Self.lastID.withLock {
        $0 += 1
        return $0
      } : nil
  }
}

/// Outlines that are filled as one shape. They share their paths with the font, so a long text
/// takes little memory until it is painted.
package struct GlyphRun: Sendable {
  /// An outline in its place.
  package struct Glyph: Sendable {
    package let outline: GlyphOutline
    package let place: Affine
    /// The points from the start of its line to its origin.
    let advance: Double
  }

  package let color: Color
  /// Whether that is a colour of the font's, which a gradient does not replace.
  package private(set) var keepsColor = false
  /// The box around them.
  package private(set) var extent = Rect.zero
  package private(set) var glyphs: [Glyph] = []
  /// The font's size in points, if glyphs are spaced on the phone's grid.
  var gridEm: Double?

  init(color: Color, keepsColor: Bool = false) {
    self.color = color
    self.keepsColor = keepsColor
  }

  init(_ path: Path, color: Color) {
    self.color = color
    add(GlyphOutline(path), at: .identity)
  }

  var isEmpty: Bool { glyphs.isEmpty }

  /// All of them, in the view's points.
  package var path: Path {
    var whole = Path()
    whole.segments.reserveCapacity(glyphs.reduce(0) { $0 + $1.outline.path.segments.count })
    for glyph in glyphs {
      whole.segments += glyph.outline.path.segments.lazy.map { $0.applying(glyph.place) }
    }
    return whole
  }

  /// How many pixels a glyph moves to lie on the grid, which is a 67th of an em at most. A phone
  /// spaces letters by whole pixels from an em of 33, and by halves or thirds below. Equal letters
  /// then have equal pixels, which a PNG stores once.
  package func snap(of glyph: Glyph, atScale scale: Double) -> Double {
    guard let gridEm, [2, 3].contains(scale) else { return 0 }
    let steps = (100 / (3 * gridEm * scale)).rounded(.up)
    let exact = glyph.advance * scale
    return steps > 3 ? 0 : (exact * steps).rounded() / steps - exact
  }

  mutating func add(_ outline: GlyphOutline, at place: Affine, advance: Double = 0) {
    guard !outline.path.segments.isEmpty else { return }
    let box =
      place.keepsAxes ? place.apply(to: outline.bounds) : outline.path.applying(place).bounds
    let slack = min((gridEm ?? 0) / 66, 0.25)
    extent = extent.union(
      Rect(x: box.minX - slack, y: box.minY, width: box.width + 2 * slack, height: box.height))
    glyphs.append(Glyph(outline: outline, place: place, advance: advance))
  }
}
