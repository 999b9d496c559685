import CText

extension [StyledScalar] {
  /// Whether there is Lao, Burmese or Khmer. They have no spaces between words, and Pango has a
  /// dictionary only for Thai.
  var needsDictionary: Bool { contains { $0.needsDictionary } }

  /// The text with a zero-width space between the words of those scripts, or nil without ICU.
  func withSpacesBetweenWords() -> [StyledScalar]? {
    let units = flatMap { $0.value.utf16 }
    var isBreak = [Bool](repeating: false, count: units.count + 1)
    guard text_find_line_breaks(units, Int32(clamping: units.count), &isBreak) else { return nil }
    var spaced: [StyledScalar] = []
    var offset = 0
    for scalar in self {
      if isBreak[offset], scalar.needsDictionary, let last = spaced.last, last.needsDictionary {
        spaced.append(StyledScalar(value: "\u{200B}", style: last.style))
      }
      spaced.append(scalar)
      offset += UTF16.width(scalar.value)
    }
    return spaced
  }
}

extension StyledScalar {
  fileprivate var needsDictionary: Bool {
    switch value.value {
    case 0x0E80...0x0EFF, 0x1000...0x109F, 0x1780...0x17FF: true
    default: false
    }
  }
}
