import ViewTree

extension PlacedText {
  /// The pieces of each line that a text's `progress` reveals. Glyphs are only left out, so none
  /// moves or changes its form.
  func revealedPieces(of text: Text) -> [[ShapedLine.Piece]] {
    guard text.progress < 1 else { return lines.map(\.shaped.pieces) }
    let starts = unitStarts(text.progressUnit)
    let count = Int(saturating: text.progress * Double(starts.count) + 1e-9)
    let end = count < starts.count ? starts[count] : (line: .max, character: 0)
    return lines.enumerated().map { number, line in
      guard count > 0, number <= end.line else { return [] }
      let pieces = line.shaped.pieces
      return number < end.line ? pieces : pieces.compactMap { $0.part(before: end.character) }
    }
  }

  /// Where each unit starts, in the order of reading.
  private func unitStarts(_ unit: Text.ProgressUnit) -> [(line: Int, character: Int)] {
    var starts: [(line: Int, character: Int)] = []
    var followsGap = true
    for (number, line) in lines.map(\.shaped).enumerated() {
      if number > 0, line.scalars.startIndex != lines[number - 1].shaped.scalars.endIndex {
        // The end of a paragraph is a character too.
        if unit == .character { starts.append((number - 1, .max)) }
        followsGap = true
      }
      for (place, (start, character)) in line.graphemes.enumerated() {
        let isGap = character.isWhitespace || character == "\u{200B}"
        let isIdeograph = character.unicodeScalars.first?.properties.isIdeographic == true
        let isStart =
          switch unit {
          case .character: character != "\u{200B}"
          case .word: !isGap && (followsGap || isIdeograph)
          case .line: place == 0
          }
        if isStart { starts.append((number, start)) }
        followsGap = isGap
      }
    }
    return starts
  }
}

extension ShapedLine {
  /// An ellipsis is one, whatever it stands for.
  fileprivate var graphemes: [(start: Int, character: Character)] {
    let ordered = pieces.sorted { $0.characters.lowerBound < $1.characters.lowerBound }
    let shown: [(index: Int, value: Unicode.Scalar)] = ordered.flatMap {
      piece -> [(index: Int, value: Unicode.Scalar)] in
      piece.isEllipsis
        ? [(piece.characters.lowerBound, "…" as Unicode.Scalar)]
        : piece.characters.map { ($0, scalars[$0].value) }
    }
    var next = 0
    return String(String.UnicodeScalarView(shown.map(\.value))).map { character in
      defer { next += character.unicodeScalars.count }
      return (shown[next].index, character)
    }
  }
}

extension ShapedLine.Piece {
  fileprivate func part(before character: Int) -> Self? {
    guard let first = glyphs.firstIndex(where: { $0.character < character }),
      let last = glyphs.lastIndex(where: { $0.character < character })
    else { return nil }
    func edge(_ index: Int) -> Double { glyphs[..<index].reduce(start) { $0 + $1.advance } }
    return Self(
      font: font, style: style, glyphs: Array(glyphs[first...last]), start: edge(first),
      end: edge(last + 1),
      characters: characters, isEllipsis: isEllipsis)
  }
}
