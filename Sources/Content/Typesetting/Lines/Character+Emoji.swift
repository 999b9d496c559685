extension Unicode.Scalar {
  /// Every emoji has one of these.
  var mayBeInEmoji: Bool {
    (0x231A...0x2B55).contains(value) || (0x1F000...0x1FAFF).contains(value) || value == 0xFE0F
      || value == 0x20E3
  }
}

extension Character {
  /// Whether it is shown as a picture, and not as a symbol in the text's colour.
  var isEmoji: Bool {
    let scalars = unicodeScalars
    guard scalars.contains(where: \.mayBeInEmoji), !scalars.contains("\u{FE0E}") else {
      return false
    }
    // The phone has no text form of the later pictographs.
    return isNewerThanUnicode15 || scalars.contains("\u{FE0F}") || scalars.contains("\u{20E3}")
      || scalars.contains {
        $0.value < 0x1F300 ? $0.properties.isEmojiPresentation : $0.properties.isEmoji
      }
  }

  /// Whether the emoji font of version 1 lacks it.
  var isNewerThanUnicode15: Bool {
    let codes = unicodeScalars.map(\.value).filter { $0 != 0xFE0F }
    let hasTone = codes.contains { (0x1F3FB...0x1F3FF).contains($0) }
    let isSark = codes == [0x1F1E8, 0x1F1F6]
    let isBalletDancer = codes.count > 2 && codes.first == 0x1F9D1 && codes.last == 0x1FA70
    let isPairWithTones =
      hasTone && (codes.contains(0x1F430) || codes.first == 0x1F46F || codes.first == 0x1F93C)
    return isSark || isBalletDancer || isPairWithTones || codes.contains(where: Self.newer.contains)
  }

  private static let newer: Set<UInt32> = [
    0x1F6D8, 0x1FA89, 0x1FA8A, 0x1FA8E, 0x1FA8F, 0x1FABE, 0x1FAC6, 0x1FAC8, 0x1FACD, 0x1FADC,
    0x1FADF, 0x1FAE9, 0x1FAEA, 0x1FAEF,
  ]
}
