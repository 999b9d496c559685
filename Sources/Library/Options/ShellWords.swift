extension StringProtocol {
  /// The text in quotes, if a shell would not take it as one plain word.
  package var shellWord: String {
    !isEmpty && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_./=".contains($0)) }
      ? String(self) : "'" + String(self).replacing("'", with: "'\\''") + "'"
  }

  /// Split at spaces outside quotes. Nothing is expanded. Nil if a quote stays open.
  package var shellWords: [String]? {
    var words: [String] = []
    var word: String?
    var quote: Character?
    for character in self {
      if character == quote || (quote == nil && "'\"".contains(character)) {
        quote = quote == nil ? character : nil
        word = word ?? ""
      } else if quote == nil, character.isWhitespace {
        if let whole = word.take() { words.append(whole) }
      } else {
        word = (word ?? "") + String(character)
      }
    }
    return quote == nil ? words + [word].compactMap { $0 } : nil
  }
}
