import Budgeting
import ViewTree

/// A character, and the number of the run that styles it.
struct StyledScalar {
  enum Kind: UInt8 {
    case letter
    /// The start and the rest of an emoji that is set in the standard emoji font.
    case emoji, restOfEmoji
    /// The place of its run's image.
    case attachment
  }

  var value: Unicode.Scalar
  var kind = Kind.letter
  var style: Int

  var isEmoji: Bool { kind == .emoji || kind == .restOfEmoji }

  var isFightCloudInSequence: Bool { kind == .restOfEmoji && value == "\u{1FAEF}" }
}

extension ArraySlice<StyledScalar> {
  /// The emoji that it starts with, if that is set in the standard emoji font.
  var leadingEmoji: Self {
    first?.kind == .emoji ? self[..<dropFirst().prefix { $0.kind == .restOfEmoji }.endIndex] : []
  }
}

/// A label's runs as one list of characters, with one kind of line end.
struct StyledText {
  private(set) var scalars: [StyledScalar] = []
  private(set) var warnings: [String] = []

  /// The time to place marks on one letter grows with the square of their number.
  private static let mostMarks = 500

  init(_ text: Text, shaper: Shaper) throws(RenderError) {
    var followsReturn = false
    var marks = 0
    for (style, run) in text.runs.enumerated() {
      try shaper.budget.spend(30 * Double(run.text.utf8.count), on: .text)
      if run.image != nil {
        scalars.append(StyledScalar(value: "\u{FFFC}", kind: .attachment, style: style))
      }
      for value in run.text.unicodeScalars {
        defer { followsReturn = value == "\r" }
        marks = value.joinsCluster ? marks + 1 : 0
        guard marks <= Self.mostMarks else {
          let limit = "the limit of \(Self.mostMarks) combining marks"
          throw RenderError(.limit, "one character has more than \(limit)")
        }
        if value.isNeverShown || (value == "\n" && followsReturn) { continue }
        let breaksLine =
          value == "\r" || value == "\u{85}" || value == "\u{2028}" || value == "\u{2029}"
        scalars.append(StyledScalar(value: breaksLine ? "\n" : value, style: style))
      }
    }
    if scalars.contains(where: \.value.mayBeInEmoji) { try markEmoji(for: shaper) }
    guard scalars.needsDictionary else { return }
    if let spaced = scalars.withSpacesBetweenWords() {
      scalars = spaced
    } else {
      warnings = ["Khmer, Lao and Burmese break between words only where ICU is installed"]
    }
  }

  private mutating func markEmoji(for shaper: Shaper) throws(RenderError) {
    try shaper.budget.spend(200 * Double(scalars.count), on: .text)
    var start = 0
    for character in String(String.UnicodeScalarView(scalars.map(\.value))) {
      let range = start..<start + character.unicodeScalars.count
      start = range.upperBound
      guard character.isEmoji,
        try shaper.takesEmojiFont(for: character, in: scalars[range.lowerBound].style)
      else { continue }
      for index in range {
        scalars[index].kind = index == range.lowerBound ? .emoji : .restOfEmoji
        scalars[index].style = scalars[range.lowerBound].style
      }
    }
  }
}

extension Unicode.Scalar {
  /// Control characters other than tabs and line ends, the marks of annotations, and the place of
  /// an object, which dictation leaves behind.
  fileprivate var isNeverShown: Bool {
    switch value {
    case 0x09, 0x0A, 0x0D, 0x85: false
    case 0..<0x20, 0x7F..<0xA0, 0xFFF9...0xFFFC: true
    default: false
    }
  }

  fileprivate var joinsCluster: Bool {
    // Looking properties up is slow, and Latin, Han and Hangul have no marks.
    guard value >= 0xAD, !(0x3400..<0xA000).contains(value), !(0xAC00..<0xD800).contains(value)
    else { return false }
    return properties.isGraphemeExtend || properties.isDefaultIgnorableCodePoint
      || properties.generalCategory == .spacingMark
  }
}
