import CText
import ViewTree

/// `UILabel`'s rules for which lines are shown: wrapping, the line limit, truncation and shrinking.
/// Lengths are in Pango's units.
struct LineBreaker {
  /// The next lines of a paragraph.
  private struct Stretch {
    var lines: [ShapedLine]
    /// Where the lines after them start.
    let next: Int
    let endsParagraph: Bool
  }

  private let text: Text
  private let shaper: Shaper
  private let styled: StyledText
  private let smallestSize: Double

  /// Pango's time grows with the square of a paragraph's length, so it is given this many
  /// characters at a time.
  private static let windowLength = 2000
  /// A line of more characters is broken, before its width overflows Pango's integers.
  private static let longestLine = 16_000

  init(_ text: Text, shaper: Shaper) throws(RenderError) {
    self.text = text
    self.shaper = shaper
    styled = try StyledText(text, shaper: shaper)
    smallestSize = shaper.styles.map(\.size).min() ?? Shaper.em
  }

  /// The text in a box, shrunk if it asks to be.
  func block(in size: Size) throws(RenderError) -> LineBlock {
    func attempt(_ scale: Double) throws(RenderError) -> LineBlock {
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
  func block(width: Double?, height: Double = .infinity) throws(RenderError) -> LineBlock {
    var block = LineBlock(warnings: styled.warnings)
    var position = 0
    var direction: Bool?
    // Half a point keeps the last line of a frame that was rounded down.
    let room = height + 0.5 * shaper.unitsPerPoint
    while position <= scalars.count, !scalars.isEmpty {
      var stretch = try wrap(from: position, width: width, isRightToLeft: direction)
      let limit = text.numberOfLines == 0 ? .max : text.numberOfLines
      if let width, stretch.endsParagraph, block.lines.count + stretch.lines.count <= limit {
        try pushOut(&stretch.lines, width: width)
      }
      for shaped in stretch.lines {
        let line = place(shaped, below: block.lines.last)
        guard block.lines.isEmpty || (block.lines.count < limit && line.bottom <= room) else {
          return try truncated(block, width: width)
        }
        block.lines.append(line)
      }
      if !stretch.endsParagraph, stretch.next - position >= Self.longestLine {
        block.warnings = ["a line is broken at the limit of \(Self.longestLine.grouped) characters"]
      }
      position = stretch.next
      direction = stretch.endsParagraph ? nil : stretch.lines.first?.isRightToLeft
    }
    return block
  }

  private var scalars: [StyledScalar] { styled.scalars }

  private var wrapping: Shaper.Overflow {
    .wrap(
      byCharacter: text.lineBreakMode == .byCharWrapping, justified: text.alignment == .justified)
  }

  private func wrap(from start: Int, width: Double?, isRightToLeft: Bool?) throws(RenderError)
    -> Stretch
  {
    // Pango goes through the rest of the window for every line, so narrow lines get short windows.
    let ems = (width ?? .infinity) / smallestSize
    var length = Int(saturating: 200 * ems).clamped(to: 100...Self.windowLength)
    while true {
      let window = scalars[start...].prefix(length).prefix { $0.value != "\n" }
      let lines = try shaper.shape(
        window, width: width, overflow: wrapping, isRightToLeft: isRightToLeft)
      if window.count < length {
        return Stretch(lines: lines, next: window.endIndex + 1, endsParagraph: true)
      }
      if let last = lines.last?.scalars.startIndex, last > start {
        return Stretch(lines: lines.dropLast(), next: last, endsParagraph: false)
      }
      if length >= Self.longestLine {
        return Stretch(lines: lines, next: window.endIndex, endsParagraph: false)
      }
      length = min(2 * length, Self.longestLine)
    }
  }

  /// Takes a word down to join a short one that is alone on a paragraph's last line.
  private func pushOut(_ lines: inout [ShapedLine], width: Double) throws(RenderError) {
    func words(_ line: ShapedLine) -> [ArraySlice<StyledScalar>] {
      line.scalars.split { $0.value == " " }
    }
    let strategy = text.lineBreakStrategy
    guard strategy == .pushOut || (strategy == .automatic && text.isPlain), lines.count > 1,
      text.lineBreakMode != .byCharWrapping
    else { return }
    let above = lines[lines.count - 2]
    let last = lines[lines.count - 1]
    guard last.width < width / 2, words(last).count == 1, above.scalars.last?.value == " ",
      words(above).count > 1, let split = words(above).last?.startIndex
    else { return }
    let halves = [above.scalars.startIndex..<split, split..<last.scalars.endIndex]
    let shaped = try halves.map { half throws(RenderError) in
      try shaper.shape(
        scalars[half].droppingEndSpaces, width: width, overflow: wrapping,
        isRightToLeft: above.isRightToLeft)
    }
    // A justified line that is shaped alone would lose its width.
    guard shaped.allSatisfy({ $0.count == 1 }), text.alignment != .justified else { return }
    lines.replaceSubrange(lines.indices.suffix(2), with: shaped.joined())
  }

  /// The block, with its last line standing for all the rest of the text.
  private func truncated(_ whole: LineBlock, width: Double?) throws(RenderError) -> LineBlock {
    var block = whole
    let last = block.lines.removeLast().shaped
    let cut = try truncate(last, width: width) ?? last
    block.lines.append(place(cut, below: block.lines.last, at: last.scalars.startIndex))
    block.isWhole = false
    return block
  }

  /// Gives nil where the mode leaves the line as it wrapped.
  private func truncate(_ line: ShapedLine, width: Double?) throws(RenderError) -> ShapedLine? {
    let rest = scalars[line.scalars.startIndex...]
    var shown = rest.prefix(Self.longestLine / 4).prefix { $0.value != "\n" }
    var mode = PANGO_ELLIPSIZE_END
    switch text.lineBreakMode {
    case .byWordWrapping, .byCharWrapping: return nil
    case .byClipping: mode = PANGO_ELLIPSIZE_NONE
    case .byTruncatingTail:
      if shown.count < rest.count, let last = shown.last ?? rest.first {
        shown.append(StyledScalar(value: "…", style: last.style))
      }
    case .byTruncatingHead, .byTruncatingMiddle:
      shown =
        rest.prefix(Self.windowLength) + rest.dropFirst(Self.windowLength).suffix(Self.windowLength)
      for index in shown.indices where shown[index].value == "\n" { shown[index].value = " " }
      mode =
        text.lineBreakMode == .byTruncatingHead ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_MIDDLE
    }
    let room = mode == PANGO_ELLIPSIZE_NONE ? nil : width.map { $0 - line.lastSpacing }
    return try shaper.shape(
      shown, width: room, overflow: .truncate(mode), isRightToLeft: line.isRightToLeft
    ).first
  }

  /// `start` is where a line that was shaped from a copy starts in the text.
  private func place(_ shaped: ShapedLine, below previous: LineBlock.Line?, at start: Int? = nil)
    -> LineBlock.Line
  {
    let style = scalars[min(start ?? shaped.scalars.startIndex, scalars.count - 1)].style
    var line = LineBlock.Line(shaped, below: previous, emptyStyle: style, of: text, shaper: shaper)
    if start == nil { line.breakingSpace = breakingSpace(of: shaped) }
    return line
  }

  /// Pango gives the space at a break no width.
  private func breakingSpace(of line: ShapedLine) -> Double {
    let end = line.scalars.droppingEndSpaces.endIndex
    let next = max(line.scalars.endIndex, end + 1)
    guard next < scalars.count, scalars[end].value == " ", scalars[next].value != "\n" else {
      return 0
    }
    let style = shaper.styles[scalars[end].style]
    return (style.font.primary?.advance(of: " ") ?? 0)
      + Double(style.spacing(after: scalars[end]) ?? 0)
  }
}

extension ArraySlice<StyledScalar> {
  fileprivate var droppingEndSpaces: Self {
    self[..<(lastIndex { $0.value != " " }.map { $0 + 1 } ?? startIndex)]
  }
}
