import Pixels
import ViewTree

/// Turns a label's placed lines into marks.
struct MarkMaker {
  private(set) var marks = TextMarks()
  private(set) var missingCharacters: Set<Unicode.Scalar> = []
  /// Why glyphs could not be drawn.
  private(set) var glyphFaults: Set<String> = []
  private let text: Text
  private let placed: PlacedText
  private let shaper: Shaper
  /// Glyphs that start outside are left out.
  private let near: Rect
  private var art: [[Unicode.Scalar]: EmojiArt] = [:]

  // Pango's codes for a glyph that draws nothing, and for a character that no font has.
  private static let emptyGlyph: UInt32 = 0x0FFF_FFFF
  private static let unknownFlag: UInt32 = 0x1000_0000
  /// The lean given to a font with no italic of its own.
  private static let slant = Affine(c: -0.2)

  init(_ placed: PlacedText, of text: Text, shaper: Shaper, visible: Rect) throws(RenderError) {
    self.text = text
    self.placed = placed
    self.shaper = shaper
    near = visible.outset(by: 4 * Shaper.em * placed.scale + (text.stroke?.width ?? 0))
    if let style = text.background {
      let outline = Path(hugging: placed.lines.map(\.frame), style: style)
      marks.backgrounds = [GlyphRun(placed.bent(outline), color: style.color)]
    }
    let shown = placed.revealedPieces(of: text)
    if text.runs.contains(where: { $0.backgroundColor != nil }) { addRunBackgrounds(behind: shown) }
    for (line, pieces) in zip(placed.lines, shown) {
      for piece in pieces { try add(piece, of: line) }
    }
    if let stroke = text.stroke, stroke.width > 0 {
      marks.stroke = Text.Stroke(color: stroke.color, width: stroke.width * placed.shrinkage)
    }
    marks.gradient = text.gradient.map { ($0, placed.box) }
    var parts = marks.runs.map { $0.extent.outset(by: marks.strokeReach) }
    parts += marks.backgrounds.map(\.extent) + marks.paintings.map(\.extent)
    parts += marks.emoji.map { $0.place.apply(to: $0.frame) }
    marks.extent = parts.reduce(.zero) { $0.union($1) }
  }

  /// Neighbours of one colour are one shape, so that no seam shows between them.
  private mutating func addRunBackgrounds(behind shown: [[ShapedLine.Piece]]) {
    var shapes: [(color: Color, path: Path)] = []
    for (line, pieces) in zip(placed.lines, shown) {
      for piece in pieces {
        guard let color = text.runs[piece.style].backgroundColor else { continue }
        var box = line.frame
        box.origin.x += piece.start * placed.scale
        box.size.width = (piece.end - piece.start) * placed.scale
        if shapes.last?.color != color { shapes.append((color, Path())) }
        shapes[shapes.count - 1].path.segments += Path(rect: box).segments
      }
    }
    marks.backgrounds += shapes.map { GlyphRun(placed.bent($0.path), color: $0.color) }
  }

  private mutating func add(_ piece: ShapedLine.Piece, of line: PlacedText.Line) throws(RenderError)
  {
    let run = text.runs[piece.style]
    let style = shaper.styles[piece.style]
    let lift = Point(x: 0, y: style.baselineOffset * placed.scale)
    let toFlat = Affine(scale: placed.scale).translated(by: line.origin - lift)
    let first = line.shaped.scalars[piece.characters].first
    if first?.kind == .attachment, !piece.isEllipsis {
      addAttachment(of: run, size: style.attachment ?? .zero, at: piece, toFlat: toFlat)
    }
    var letters = GlyphRun(color: run.color ?? text.color)
    // Letters that touch are bent along a path. Others are turned whole, each with its marks.
    let bends =
      placed.path != nil
      && line.shaped.scalars[piece.characters].contains { RunStyle.joins($0.value) }
    let fitting =
      piece.font === style.font.primary
      ? style.font.choice.systemFace?.fitting(atSize: style.pointSize, em: style.size) : nil
    let leans = style.font.choice.isItalic && piece.font?.isItalic == false
    let shift = Point(x: -shaper.grid.inkShift, y: 0)
    var turn = Affine.identity
    for glyph in piece.glyphs where glyph.id != Self.emptyGlyph {
      if placed.path != nil, glyph.advance > 0 || turn == .identity {
        let middle = toFlat.apply(to: Point(x: glyph.origin.x + glyph.advance / 2, y: 0))
        turn = placed.map(around: middle.x, width: glyph.advance * placed.scale)
      }
      let flat = Affine(translation: glyph.origin).then(toFlat).translated(by: shift)
      let place = placed.path == nil ? flat : flat.then(turn)
      guard let shape = try shape(of: glyph, in: piece, at: place, color: letters.color) else {
        continue
      }
      guard case .outline(let outline) = shape else {
        try addPicture(
          shape, at: place, characters: line.shaped.scalars.suffix(from: glyph.character),
          letters: &letters)
        continue
      }
      var own = fitting?(glyph.id) ?? .identity
      if leans { own = own.then(Self.slant) }
      if bends {
        try shaper.budget.spend(1000 * Double(outline.path.segments.count), on: .text)
        letters.add(GlyphOutline(placed.bent(outline.path.applying(own.then(flat)))), at: .identity)
      } else {
        letters.add(outline, at: own.then(place))
      }
    }
    if !letters.isEmpty { marks.runs.append(letters) }
    for bar in bars(of: run, across: piece, font: style.font.primary) {
      marks.runs.append(
        GlyphRun(placed.bent(Path(rect: toFlat.apply(to: bar))), color: letters.color))
    }
  }

  /// Gives nil for a glyph that is far out of sight.
  private mutating func shape(
    of glyph: ShapedLine.Glyph, in piece: ShapedLine.Piece, at place: Affine, color: Color
  ) throws(RenderError) -> LoadedFont.Glyph? {
    let isUnknown = glyph.id & Self.unknownFlag != 0
    if isUnknown, let scalar = Unicode.Scalar(glyph.id & ~Self.unknownFlag) {
      missingCharacters.insert(scalar)
    }
    guard near.contains(place.apply(to: Point.zero)) else {
      marks.isWhole = false
      return nil
    }
    guard !isUnknown, let font = piece.font else {
      let height = 0.75 * (shaper.styles[piece.style].font.primary?.ascent ?? glyph.advance)
      return .undrawable(nil, GlyphOutline(Self.box(width: glyph.advance, height: height)))
    }
    let ink = Color(red: color.red, green: color.green, blue: color.blue)
    return try font.glyph(glyph.id, ink: ink, budget: shaper.budget)
  }

  /// Adds a glyph that is more than an outline in the text's colour. `characters` start with its
  /// own.
  private mutating func addPicture(
    _ glyph: LoadedFont.Glyph, at place: Affine, characters: ArraySlice<StyledScalar>,
    letters: inout GlyphRun
  ) throws(RenderError) {
    let color = letters.color
    switch glyph {
    case .outline(let outline):
      letters.add(outline, at: place)
    case .undrawable(let fault, let outline):
      if let fault { glyphFaults.insert(fault) }
      letters.add(outline, at: place)
    case .layers(let layers):
      try shaper.budget.spend(500 * Double(layers.count), on: .text)
      for (outline, own) in layers {
        var layer = GlyphRun(color: own?.faded(by: color.alpha) ?? color, keepsColor: own != nil)
        layer.add(outline, at: place)
        marks.runs.append(layer)
      }
    case .painting(let painting, let extent):
      marks.paintings.append((.transformed(place, painting), place.apply(to: extent), color.alpha))
    case .image(let texture, let frame):
      let isUpright = placed.path == nil
      marks.emoji.append(
        TextMarks.Emoji(
          texture: texture, art: art(startingAt: characters),
          frame: isUpright ? place.apply(to: frame) : frame, place: isUpright ? .identity : place,
          alpha: color.alpha))
    }
  }

  private mutating func art(startingAt characters: ArraySlice<StyledScalar>) -> EmojiArt? {
    let emoji = characters.leadingEmoji.map(\.value)
    guard !emoji.isEmpty else { return nil }
    if art[emoji] == nil { art[emoji] = EmojiArt(emoji) }
    return art[emoji]
  }

  /// An attachment stands on the baseline.
  private mutating func addAttachment(
    of run: Text.Run, size: Size, at piece: ShapedLine.Piece, toFlat: Affine
  ) {
    let corner = Point(x: piece.glyphs.first?.origin.x ?? piece.start, y: -size.height)
    let frame = toFlat.apply(to: Rect(origin: corner, size: size))
    guard let source = run.image, !frame.isEmpty else { return }
    marks.attachments.append(
      (source, frame, placed.map(around: frame.center.x, width: frame.width)))
  }

  private func bars(of run: Text.Run, across piece: ShapedLine.Piece, font: LoadedFont?) -> [Rect] {
    guard let font else { return [] }
    let bars =
      (run.isUnderlined ? [font.underline] : []) + (run.isStruckThrough ? [font.strike] : [])
    return bars.map {
      Rect(x: piece.start, y: $0.top, width: piece.end - piece.start, height: $0.thickness)
    }
  }

  /// The hollow box that stands for a missing character. Its hole is mirrored, so that it winds the
  /// other way.
  private static func box(width: Double, height: Double) -> Path {
    let outer = Rect(x: 0.1 * width, y: -height, width: 0.8 * width, height: height)
    let hole = Path(rect: outer.outset(by: -0.06 * height)).applying(Affine(a: -1, tx: width))
    return Path(segments: Path(rect: outer).segments + hole.segments)
  }
}
