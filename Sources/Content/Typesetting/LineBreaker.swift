import CText
import ViewTree

/// `UILabel`'s rules for which lines are shown: wrapping, the line limit, truncation and shrinking.
/// Lengths are in Pango's units.
struct LineBreaker {
  struct Line {
    let shaped: ShapedLine
    let baseline: Double
    let bottom: Double
  }

  struct Block {
    var lines: [Line] = []
    /// Whether all of the text is there.
    var isWhole = true
    /// The fraction of its size at which the text is shown.
    var scale: Double = 1
    var warnings: [String] = []

    var height: Double { lines.last?.bottom ?? 0 }
    var width: Double { lines.map(\.shaped.width).max() ?? 0 }
  }

  let warnings: [String]
  private let text: Text
  private let shaper: Shaper
  private let scalars: [StyledScalar]

  /// Pango's time grows with the square of a paragraph's length, so it is given this many
  /// characters at a time.
  private static let windowLength = 2000
  /// A line of more characters is broken, before its width overflows Pango's integers.
  private static let longestLine = 16_000
  /// The time to place marks on one letter grows with the square of their number.
  private static let mostMarks = 500

  init(_ text: Text, shaper: Shaper) throws(RenderError) {
    self.text = text
    self.shaper = shaper
    var scalars: [StyledScalar] = []
    var followsReturn = false
    var marks = 0
    for (style, run) in text.runs.enumerated() {
      try shaper.budget.spend(30 * Double(run.text.utf8.count), on: .text)
      for value in run.text.unicodeScalars {
        defer { followsReturn = value == "\r" }
        marks = value.joinsCluster ? marks + 1 : 0
        guard marks <= Self.mostMarks else {
          let limit = "the limit of \(Self.mostMarks) combining marks"
          throw RenderError(.limit, "one character has more than \(limit)")
        }
        if value == "\0" || (value == "\n" && followsReturn) { continue }
        let breaksLine =
          value == "\r" || value == "\u{85}" || value == "\u{2028}" || value == "\u{2029}"
        scalars.append(StyledScalar(value: breaksLine ? "\n" : value, style: style))
      }
    }
    let spaced = scalars.needsDictionary ? scalars.withSpacesBetweenWords() : scalars
    self.scalars = spaced ?? scalars
    warnings =
      spaced == nil
      ? ["Khmer, Lao and Burmese break between words only where ICU is installed"] : []
  }

  /// The text in a box, shrunk if it asks to be.
  func block(in size: Size) throws(RenderError) -> Block {
    func attempt(_ scale: Double) throws(RenderError) -> Block {
      var block = try block(width: size.width / scale, height: size.height / scale)
      block.scale = scale
      return block
    }
    let full = try attempt(1)
    guard text.adjustsFontSizeToFitWidth, !full.isWhole else { return full }
    var best = try attempt(text.minimumScaleFactor.clamped(to: 0.01...1))
    var tooLarge = 1.0
    while best.isWhole, tooLarge - best.scale > 0.002 * tooLarge {
      let middle = try attempt((best.scale + tooLarge) / 2)
      if middle.isWhole { best = middle } else { tooLarge = middle.scale }
    }
    return best
  }

  /// The lines that fit, and always the first.
  func block(width: Double?, height: Double = .infinity) throws(RenderError) -> Block {
    var block = Block()
    var position = 0
    var lastStart = 0
    var direction: Bool?
    // Half a point keeps the last line of a frame that was rounded down.
    let room = height + 0.5 * shaper.unitsPerPoint
    while position <= scalars.count, !scalars.isEmpty {
      let (lines, next, endsParagraph) = try wrap(
        from: position, width: width, isRightToLeft: direction)
      for shaped in lines {
        let line = place(shaped, below: block.lines.last, at: position + shaped.start)
        if let last = block.lines.last,
          block.lines.count == text.numberOfLines || line.bottom > room
        {
          block.lines.removeLast()
          let cut =
            try truncate(from: lastStart, width: width, isRightToLeft: last.shaped.isRightToLeft)
            ?? last.shaped
          block.lines.append(place(cut, below: block.lines.last, at: lastStart))
          block.isWhole = false
          return block
        }
        block.lines.append(line)
        lastStart = position + shaped.start
      }
      if !endsParagraph, lines.count == 1, next - position >= Self.longestLine {
        block.warnings = ["a line is broken at the limit of \(Self.longestLine.grouped) characters"]
      }
      position = next
      direction = endsParagraph ? nil : lines.first?.isRightToLeft
    }
    return block
  }

  /// The next lines of a paragraph, and where the lines after them start.
  private func wrap(from start: Int, width: Double?, isRightToLeft: Bool?) throws(RenderError) -> (
    lines: [ShapedLine], next: Int, endsParagraph: Bool
  ) {
    let overflow = Shaper.Overflow.wrap(
      byCharacter: text.lineBreakMode == .byCharWrapping, justified: text.alignment == .justified)
    // Pango goes through the rest of the window for every line, so narrow lines get short windows.
    let ems = (width ?? .infinity) / (shaper.smallestSize * shaper.unitsPerPoint)
    var length = Int(saturating: 200 * ems).clamped(to: 100...Self.windowLength)
    while true {
      let window = scalars[start...].prefix(length).prefix { $0.value != "\n" }
      var lines = try shaper.shape(
        window, width: width, overflow: overflow, isRightToLeft: isRightToLeft)
      if window.count < length { return (lines, window.endIndex + 1, true) }
      if let last = lines.last, last.start > 0 {
        lines.removeLast()
        return (lines, start + last.start, false)
      }
      if length >= Self.longestLine { return (lines, window.endIndex, false) }
      length = min(2 * length, Self.longestLine)
    }
  }

  /// The last line that is shown, standing for all the text from `start` on. Nil where the mode
  /// leaves it as it wrapped.
  private func truncate(from start: Int, width: Double?, isRightToLeft: Bool) throws(RenderError)
    -> ShapedLine?
  {
    let rest = scalars[start...]
    var shown = rest.prefix(Self.longestLine / 4).prefix { $0.value != "\n" }
    var mode = PANGO_ELLIPSIZE_END
    switch text.lineBreakMode {
    case .byWordWrapping, .byCharWrapping: return nil
    case .byClipping: mode = PANGO_ELLIPSIZE_NONE
    case .byTruncatingTail:
      if shown.count < rest.count {
        shown.append(StyledScalar(value: "…", style: (shown.last ?? rest[start]).style))
      }
    case .byTruncatingHead, .byTruncatingMiddle:
      let ends =
        rest.prefix(Self.windowLength) + rest.dropFirst(Self.windowLength).suffix(Self.windowLength)
      shown =
        ends.map { StyledScalar(value: $0.value == "\n" ? " " : $0.value, style: $0.style) }[...]
      mode =
        text.lineBreakMode == .byTruncatingHead ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_MIDDLE
    }
    return try shaper.shape(
      shown, width: mode == PANGO_ELLIPSIZE_NONE ? nil : width, overflow: .truncate(mode),
      isRightToLeft: isRightToLeft
    ).first
  }

  /// A line's height comes from the fonts that were asked for, so an emoji or a word in another
  /// script does not move it.
  private func place(_ shaped: ShapedLine, below previous: Line?, at position: Int) -> Line {
    let styles =
      shaped.pieces.isEmpty
      ? [scalars[min(position, scalars.count - 1)].style] : shaped.pieces.map(\.style)
    let fonts = styles.compactMap { shaper.styles[$0].primaryFont }
    let top =
      previous.map {
        $0.bottom + text.lineSpacing * shaper.unitsPerPoint + (fonts.map(\.lineGap).max() ?? 0)
      } ?? 0
    let baseline = top + (fonts.map(\.ascent).max() ?? 0)
    return Line(
      shaped: shaped, baseline: baseline, bottom: baseline + (fonts.map(\.descent).max() ?? 0))
  }
}

extension Unicode.Scalar {
  fileprivate var joinsCluster: Bool {
    // Looking properties up is slow, and Latin, Han and Hangul have no marks.
    guard value >= 0xAD, !(0x3400..<0xA000).contains(value), !(0xAC00..<0xD800).contains(value)
    else { return false }
    return properties.isGraphemeExtend || properties.isDefaultIgnorableCodePoint
      || properties.generalCategory == .spacingMark
  }
}
