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
    return scalars.contains("\u{FE0F}") || scalars.contains("\u{20E3}")
      || scalars.contains {
        $0.value < 0x1F300 ? $0.properties.isEmojiPresentation : $0.properties.isEmoji
      }
  }
}
