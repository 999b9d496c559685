import Budgeting
import Pixels
import ViewTree

/// Laid-out text as paths and images in the view's points. Painting it needs no font, so it is
/// sharp at any scale.
package struct TextMarks: Sendable {
  /// The glyphs that are outlines.
  package private(set) var runs: [GlyphRun] = []
  /// The line around them, which lies under all of their fills.
  package private(set) var stroke: Text.Stroke?
  /// The glyphs that are pictures. They lie over the shapes.
  package private(set) var emoji: [(texture: Texture, frame: Rect, alpha: Double)] = []
  /// The glyphs that are paintings, each with its extent. They lie over the shapes too.
  package private(set) var paintings: [(painting: Painting, extent: Rect, alpha: Double)] = []
  /// All that the marks paint.
  package private(set) var extent = Rect.zero
  /// Whether no glyph was left out for being out of sight.
  package private(set) var isWhole = true
  /// What laying the text out had to warn about.
  package internal(set) var warnings: [String] = []
  private(set) var missingCharacters: Set<Unicode.Scalar> = []
  /// Why glyphs could not be drawn.
  private(set) var glyphFaults: Set<String> = []

  // Pango's codes for a glyph that draws nothing, and for a character that no font has.
  private static let emptyGlyph: UInt32 = 0x0FFF_FFFF
  private static let unknownFlag: UInt32 = 0x1000_0000
  /// The lean given to a font with no italic of its own.
  private static let slant = Affine(c: -0.2)

  init(
    _ block: LineBreaker.Block, of text: Text, shaper: Shaper, in size: Size, visible: Rect,
    budget: Budget
  ) throws(RenderError) {
    let scale = block.scale / shaper.unitsPerPoint
    let top = (size.height - block.height * scale) / 2
    let near = visible.outset(by: 4 * Shaper.em * scale + (text.stroke?.width ?? 0))
    for line in block.lines {
      let slack = size.width - line.shaped.width * scale
      let share: Double =
        switch text.alignment {
        case .left: 0
        case .center: 0.5
        case .right: 1
        case .natural, .justified: line.shaped.isRightToLeft ? 1 : 0
        }
      let toView = Affine(scale: scale).translated(
        by: Point(x: slack * share, y: top + line.baseline * scale))
      for piece in line.shaped.pieces {
        try add(
          piece, of: text, style: shaper.styles[piece.style], by: toView, near: near, budget: budget
        )
      }
    }
    if let stroke = text.stroke, stroke.width > 0 {
      self.stroke = Text.Stroke(color: stroke.color, width: stroke.width * block.scale)
    }
    let letters = runs.map { $0.extent.outset(by: strokeReach) }
    let parts = letters + emoji.map(\.frame) + paintings.map(\.extent)
    extent = parts.reduce(.zero) { $0.union($1) }
  }

  /// How far the stroke can reach from the outlines.
  package var strokeReach: Double { 0.75 * (stroke?.width ?? 0) }

  private mutating func add(
    _ piece: ShapedLine.Piece, of text: Text, style: Shaper.Style, by toView: Affine, near: Rect,
    budget: Budget
  ) throws(RenderError) {
    let run = text.runs[piece.style]
    let color = run.color ?? text.color
    var letters = GlyphRun(color: color)
    for (id, origin, advance) in piece.glyphs where id != Self.emptyGlyph {
      let isUnknown = id & Self.unknownFlag != 0
      if isUnknown, let scalar = Unicode.Scalar(id & ~Self.unknownFlag) {
        missingCharacters.insert(scalar)
      }
      guard near.contains(toView.apply(to: origin)) else {
        isWhole = false
        continue
      }
      let place = Affine(translation: origin).then(toView)
      guard !isUnknown, let font = piece.font else {
        let height = 0.75 * (style.primaryFont?.ascent ?? advance)
        letters.add(GlyphOutline(Self.box(width: advance, height: height)), at: place)
        continue
      }
      let ink = Color(red: color.red, green: color.green, blue: color.blue)
      switch try font.glyph(id, ink: ink, budget: budget) {
      case .outline(let outline):
        letters.add(
          outline, at: style.font.choice.isItalic && !font.isItalic ? Self.slant.then(place) : place
        )
      case .layers(let layers):
        try budget.spend(500 * Double(layers.count), on: .text)
        for (outline, own) in layers {
          runs.append(GlyphRun(outline, at: place, color: own?.faded(by: color.alpha) ?? color))
        }
      case .painting(let painting, let extent):
        paintings.append((.transformed(place, painting), place.apply(to: extent), color.alpha))
      case .undrawable(let fault, let outline):
        glyphFaults.insert(fault)
        letters.add(outline, at: place)
      case .image(let texture, let frame):
        emoji.append((texture, place.apply(to: frame), color.alpha))
      }
    }
    if !letters.isEmpty { runs.append(letters) }
    if run.isUnderlined, let font = style.primaryFont {
      let bar = Rect(
        x: piece.start, y: font.underlineTop, width: piece.end - piece.start,
        height: font.underlineThickness)
      runs.append(GlyphRun(GlyphOutline(Path(toView.apply(to: bar))), at: .identity, color: color))
    }
  }

  /// The hollow box that stands for a missing character. Its hole is mirrored, so that it winds the
  /// other way.
  private static func box(width: Double, height: Double) -> Path {
    let outer = Rect(x: 0.1 * width, y: -height, width: 0.8 * width, height: height)
    let hole = Path(outer.outset(by: -0.06 * height)).applying(Affine(a: -1, tx: width))
    return Path(segments: Path(outer).segments + hole.segments)
  }
}
