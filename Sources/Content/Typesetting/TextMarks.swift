import Pixels
import ViewTree

/// Laid-out text as paths and images in the view's points. Painting it needs no font, so it is
/// sharp at any scale.
package struct TextMarks: Sendable {
  /// Outlines first, then fills.
  package private(set) var shapes: [MeasuredShape] = []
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

  init(_ block: LineBreaker.Block, of text: Text, shaper: Shaper, in size: Size, visible: Rect) {
    let scale = block.scale / shaper.unitsPerPoint
    let top = (size.height - block.height * scale) / 2
    let near = visible.outset(by: 4 * Shaper.em * scale + (text.stroke?.width ?? 0))
    var fills: [Shape] = []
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
        add(
          piece, of: text, style: shaper.styles[piece.style], by: toView, near: near, fills: &fills)
      }
    }
    if let stroke = text.stroke, stroke.width > 0 {
      shapes = fills.map { fill in
        var outline = Shape(
          path: fill.path, stroke: stroke.color, lineWidth: stroke.width * block.scale)
        outline.lineJoin = .round
        return MeasuredShape(outline)
      }
    }
    shapes += fills.map(MeasuredShape.init)
    let parts = shapes.map(\.extent) + emoji.map(\.frame) + paintings.map(\.extent)
    extent = parts.reduce(.zero) { $0.union($1) }
  }

  private mutating func add(
    _ piece: ShapedLine.Piece, of text: Text, style: Shaper.Style, by toView: Affine, near: Rect,
    fills: inout [Shape]
  ) {
    let run = text.runs[piece.style]
    let color = run.color ?? text.color
    var path = Path()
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
        path.segments +=
          Self.box(width: advance, height: 0.75 * (style.primaryFont?.ascent ?? advance)).applying(
            place
          ).segments
        continue
      }
      switch font.glyph(id, ink: Color(red: color.red, green: color.green, blue: color.blue)) {
      case .outline(let outline):
        path.segments +=
          outline.applying(style.isItalic && !font.isItalic ? Self.slant.then(place) : place)
          .segments
      case .layers(let layers):
        fills += layers.map {
          Shape(path: $0.applying(place), fill: $1?.faded(by: color.alpha) ?? color)
        }
      case .painting(let painting):
        paintings.append(
          (.transformed(place, painting), place.apply(to: painting.extent), color.alpha))
      case .undrawable(let fault, let outline):
        glyphFaults.insert(fault)
        path.segments += outline.applying(place).segments
      case .image(let texture, let frame):
        emoji.append((texture, place.apply(to: frame), color.alpha))
      }
    }
    if !path.segments.isEmpty { fills.append(Shape(path: path, fill: color)) }
    if run.isUnderlined, let font = style.primaryFont {
      let bar = Rect(
        x: piece.start, y: font.underlineTop, width: piece.end - piece.start,
        height: font.underlineThickness)
      fills.append(Shape(path: Path(toView.apply(to: bar)), fill: color))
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
