extension StringProtocol {
  /// The form in which keys and names are compared: without letter case, `_`, `-` or spaces.
  @usableFromInline package var foldedName: String {
    var text = String(self)
    return text.withUTF8 { bytes in
      String(unsafeUninitializedCapacity: bytes.count) { folded in
        var count = 0
        for byte in bytes
        where byte != UInt8(ascii: "_") && byte != UInt8(ascii: "-") && byte != UInt8(ascii: " ") {
          folded[count] = (65...90).contains(byte) ? byte + 32 : byte
          count += 1
        }
        return count
      }
    }
  }

  /// The text without white space at either end.
  package var trimmed: String {
    guard let last = lastIndex(where: { !$0.isWhitespace }) else { return "" }
    return String(self[...last].drop(while: \.isWhitespace))
  }

  /// The text for a message: in quotes, on one line, cut if it is long, and without a URL's
  /// secrets.
  package var quoted: String {
    let shown = String.UnicodeScalarView(withoutURLSecrets.unicodeScalars.prefix(121))
    return "\"" + String(String.UnicodeScalarView(shown.prefix(120))).withoutControls
      + (shown.count > 120 ? "…\"" : "\"")
  }

  /// The text without the user name, the query and the fragment of a URL, which may hold keys.
  private var withoutURLSecrets: String {
    let bytes = Array(utf8.prefix(10_000))
    guard let slashes = bytes.firstRange(of: "//".utf8) else { return String(self) }
    var rest = bytes[slashes.upperBound...]
    let authority = rest.prefix { !"/?#".utf8.contains($0) }
    // A password may hold a slash, and then looks like a port that is no number.
    let port = authority.drop { $0 != UInt8(ascii: ":") }.dropFirst()
    let isCutShort = !authority.contains(UInt8(ascii: "@")) && port.contains { $0 > 57 }
    if let at = (isCutShort ? rest : authority).lastIndex(of: UInt8(ascii: "@")) {
      rest = rest[(at + 1)...]
    }
    let shown = rest.prefix { !"?#".utf8.contains($0) }
    return String(decoding: bytes[..<slashes.upperBound] + shown, as: UTF8.self)
      + (shown.count < rest.count ? "…" : "")
  }

  /// The text with line breaks and terminal codes spelled out.
  package var withoutControls: String {
    unicodeScalars.map {
      $0.properties.generalCategory == .control ? $0.escaped(asASCII: true) : String($0)
    }.joined()
  }

  /// The candidate that this is most likely a misspelling of, if any is close.
  package func nearest(in candidates: some Sequence<String>) -> String? {
    let name = Array(foldedName.utf8.prefix(64))
    let scored = candidates.lazy.map {
      (name: $0, distance: editDistance(name, Array($0.foldedName.utf8.prefix(64))))
    }
    guard let best = scored.min(by: { $0.distance < $1.distance }) else { return nil }
    return best.distance <= Swift.max(2, name.count / 3) ? best.name : nil
  }

  /// The end of a message about this unknown name: the nearest valid one, and the valid ones if
  /// they are few.
  package func suggestion(from candidates: [String]) -> String {
    let guess = nearest(in: candidates).map { "; did you mean \($0.quoted)?" }
    guard !candidates.isEmpty, candidates.count <= 16 else { return guess ?? "" }
    return (guess.map { $0 + " The" } ?? "; the") + " choices are "
      + candidates.joined(separator: ", ")
  }
}

extension CaseIterable where Self: RawRepresentable<String> {
  package static var names: [String] { allCases.map(\.rawValue) }

  /// Finds a case by its name in any spelling.
  @inlinable package init?(name: String) {
    let folded = name.foldedName
    guard
      let match = Self(rawValue: name)
        ?? Self.allCases.first(where: { $0.rawValue.foldedName == folded })
    else { return nil }
    self = match
  }
}

/// Levenshtein's distance.
private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  var row = Array(0...b.count)
  for (i, left) in a.enumerated() {
    var diagonal = row[0]
    row[0] = i + 1
    for (j, right) in b.enumerated() {
      let above = row[j + 1]
      row[j + 1] = min(row[j] + 1, above + 1, diagonal + (left == right ? 0 : 1))
      diagonal = above
    }
  }
  return row[b.count]
}

extension UInt8 {
  /// Two lowercase hexadecimal digits.
  package var hex: String { String(String(256 + Int(self), radix: 16).dropFirst()) }
}

extension Array where Element: Hashable {
  /// Each element once, where it first stands.
  package var distinct: [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
