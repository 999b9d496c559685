import ViewTree

/// The lines of a label that are shown, one below the other. Lengths are in Pango's units.
struct LineBlock {
  struct Line {
    let shaped: ShapedLine
    let top, baseline, bottom: Double
    /// The space that it broke at, where a fitted width takes that in.
    var breakingSpace: Double = 0
  }

  var lines: [Line] = []
  /// Whether all of the text is there.
  var isWhole = true
  /// The fraction of its size at which the text is shown.
  var scale: Double = 1
  var warnings: [String] = []

  var height: Double { lines.last?.bottom ?? 0 }
  var width: Double { lines.map { $0.shaped.width + $0.breakingSpace }.max() ?? 0 }
}

extension LineBlock.Line {
  /// Puts a line below another. Its height comes from the fonts that were asked for, so an emoji or
  /// a word in another script does not move it. `emptyStyle` is for a line with no characters.
  init(_ shaped: ShapedLine, below previous: Self?, emptyStyle: Int, of text: Text, shaper: Shaper)
  {
    let indices = shaped.pieces.isEmpty ? [emptyStyle] : shaped.pieces.map(\.style)
    let styles = indices.map { shaper.styles[$0] }
    let ascent = styles.map(\.reach.up).max() ?? 0
    let descent = styles.map(\.reach.down).max() ?? 0
    let gap = styles.map(\.lineGap).max() ?? 0
    let top = previous.map { $0.bottom + text.lineSpacing * shaper.unitsPerPoint + gap } ?? 0
    // Room that is added or taken lies above the letters.
    let natural = (ascent + descent) / shaper.unitsPerPoint
    let added = text.lineHeight(natural: natural).map { shaper.grid.roundedUp($0) - natural } ?? 0
    let baseline = top + ascent + added * shaper.unitsPerPoint
    self.init(shaped: shaped, top: top, baseline: baseline, bottom: baseline + descent)
  }
}

extension Text {
  /// Gives nil where no key changes it.
  fileprivate func lineHeight(natural: Double) -> Double? {
    let multiplied = lineHeightMultiple > 0 ? natural * lineHeightMultiple : natural
    let raised = max(multiplied, minimumLineHeight)
    let height = maximumLineHeight > 0 ? min(raised, maximumLineHeight) : raised
    return height == natural ? nil : height
  }
}
