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
  package let color: Color
  /// Whether that is a colour of the font's, which a gradient does not replace.
  package private(set) var keepsColor = false
  /// The box around them.
  package private(set) var extent = Rect.zero
  package private(set) var glyphs: [(outline: GlyphOutline, place: Affine)] = []

  init(color: Color, keepsColor: Bool = false) {
    self.color = color
    self.keepsColor = keepsColor
  }

  init(_ path: Path, color: Color) {
    self.color = color
    add(GlyphOutline(path), at: .identity)
  }

  var isEmpty: Bool { glyphs.isEmpty }

  /// The outlines of all glyphs, in the view's points.
  package var path: Path {
    var whole = Path()
    whole.segments.reserveCapacity(glyphs.reduce(0) { $0 + $1.outline.path.segments.count })
    for glyph in glyphs {
      whole.segments += glyph.outline.path.segments.lazy.map { $0.applying(glyph.place) }
    }
    return whole
  }

  mutating func add(_ outline: GlyphOutline, at place: Affine) {
    guard !outline.path.segments.isEmpty else { return }
    let box =
      place.keepsAxes ? place.apply(to: outline.bounds) : outline.path.applying(place).bounds
    extent = extent.union(box)
    glyphs.append((outline, place))
  }
}
