import FileAccess
import ViewTree

/// Reads a `.strings` file: pairs such as `"key" = "value";`, with C's comments and escapes.
struct StringsParser {
  private let whole: [UInt16]
  private var rest: ArraySlice<UInt16>

  static func pairs(in file: FileBytes) throws(RenderError) -> [String: String] {
    // Older versions of Xcode wrote UTF-16.
    let isWide = file.buffer.starts(with: [0xFF, 0xFE]) || file.buffer.starts(with: [0xFE, 0xFF])
    let text = try FileBytes(decoding: file.buffer, from: isWide ? "UTF-16" : "UTF-8")
    defer { withExtendedLifetime((file, text)) {} }
    let units = Array(String(decoding: text.buffer, as: UTF8.self).utf16)
    var parser = StringsParser(whole: units, rest: units[...])
    var pairs: [String: String] = [:]
    while parser.skipBlanks() {
      let key = try parser.word()
      pairs[key] = parser.take("=") ? try parser.word() : key
      guard parser.take(";") else { throw parser.expected("a semicolon") }
    }
    return pairs
  }

  /// Tells whether anything is left.
  private mutating func skipBlanks() -> Bool {
    while true {
      rest = rest.drop { $0 <= 32 || $0 == 0xFEFF || $0 == 0xA0 }
      let end = rest.starts(with: "/*".utf16) ? "*/" : rest.starts(with: "//".utf16) ? "\n" : nil
      guard let end else { return !rest.isEmpty }
      rest = rest[(rest.dropFirst(2).firstRange(of: end.utf16)?.upperBound ?? rest.endIndex)...]
    }
  }

  private mutating func take(_ sign: String) -> Bool {
    guard skipBlanks(), rest.starts(with: sign.utf16) else { return false }
    rest.removeFirst()
    return true
  }

  private mutating func word() throws(RenderError) -> String {
    guard take("\"") else {
      let bare = rest.prefix { $0 > 32 && !"=;\"".utf16.contains($0) }
      guard !bare.isEmpty else { throw expected("a text in quotes") }
      rest.removeFirst(bare.count)
      return String(decoding: bare, as: UTF16.self)
    }
    var units: [UInt16] = []
    while let unit = rest.popFirst() {
      if unit == 0x22 { return String(decoding: units, as: UTF16.self) }
      units.append(unit == 0x5C ? escaped() : unit)
    }
    throw expected("a closing quote")
  }

  private mutating func escaped() -> UInt16 {
    let letter = rest.popFirst() ?? 0x5C
    let digits = String(decoding: rest.prefix(4), as: UTF16.self)
    if "uU".utf16.contains(letter), let code = UInt16(digits, radix: 16) {
      rest = rest.dropFirst(4)
      return code
    }
    return zip("nrt".utf16, "\n\r\t".utf16).first { $0.0 == letter }?.1 ?? letter
  }

  private func expected(_ what: String) -> RenderError {
    let line = whole[..<rest.startIndex].count { $0 == 0x0A } + 1
    return RenderError(.syntax, "expected \(what)", at: "line \(line)")
  }
}
