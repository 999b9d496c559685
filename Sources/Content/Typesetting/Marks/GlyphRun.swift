import ViewTree

/// A glyph's outline, measured once.
struct GlyphOutline: Sendable {
  let path: Path
  let bounds: Rect

  init(_ path: Path) {
    self.path = path
    bounds = path.bounds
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
  private var glyphs: [(path: Path, place: Affine)] = []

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
    whole.segments.reserveCapacity(glyphs.reduce(0) { $0 + $1.path.segments.count })
    for (path, place) in glyphs { whole.segments += path.segments.lazy.map { $0.applying(place) } }
    return whole
  }

  mutating func add(_ outline: GlyphOutline, at place: Affine) {
    guard !outline.path.segments.isEmpty else { return }
    let box =
      place.keepsAxes ? place.apply(to: outline.bounds) : outline.path.applying(place).bounds
    extent = extent.union(box)
    glyphs.append((outline.path, place))
  }
}
