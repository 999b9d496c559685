import ViewTree

/// One line of glyphs, from left to right, in Pango's units.
struct ShapedLine {
  struct Glyph {
    let id: UInt32
    let origin: Point
    let advance: Double
    /// The index in `scalars` of the first character that it stands for.
    let character: Int
  }

  /// Glyphs of one font and one run.
  struct Piece {
    /// `font` is nil where there is no font at all.
    let font: LoadedFont?
    let style: Int
    let glyphs: [Glyph]
    let start, end: Double
    /// The indices of the piece's characters in `scalars`.
    let characters: Range<Int>
    let isEllipsis: Bool
  }

  /// The characters that were shaped for it.
  let scalars: ArraySlice<StyledScalar>
  let isRightToLeft: Bool
  var pieces: [Piece] = []
  /// The spacing after its last character, where that counts.
  var lastSpacing: Double = 0

  var width: Double { (pieces.last?.end ?? 0) + lastSpacing }

  /// What it shows, in the order of reading.
  var text: String {
    let ordered = pieces.sorted { $0.characters.lowerBound < $1.characters.lowerBound }
    var shown = ordered.flatMap { $0.isEllipsis ? ["…"] : scalars[$0.characters].map(\.value) }
    while shown.last == " " { shown.removeLast() }
    return String(String.UnicodeScalarView(shown.filter { $0 != "\u{200B}" }))
  }
}
