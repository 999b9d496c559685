import ViewTree

// CSS nests in brackets and quotes, and its signs mean something only outside them.
extension Substring {
  func firstIndex(outsideBrackets signs: StaticString) -> Index? {
    let signs = UnsafeBufferPointer(start: signs.utf8Start, count: signs.utf8CodeUnitCount)
    var (depth, quote, isEscaped) = (0, UInt8?.none, false)
    return utf8.firstIndex { byte in
      let sign = Unicode.Scalar(byte)
      if isEscaped || sign == "\\" {
        isEscaped.toggle()
      } else if quote != nil {
        if byte == quote { quote = nil }
      } else if depth == 0, signs.contains(byte) {
        return true
      } else if sign == "\"" || sign == "'" {
        quote = byte
      } else if sign == "(" || sign == "[" || sign == "{" {
        depth += 1
      } else if sign == ")" || sign == "]" || sign == "}" {
        depth = Swift.max(0, depth - 1)
      }
      return false
    }
  }

  /// Takes the text up to the first of some signs, and that sign. Nil for the sign at the end.
  mutating func take(upTo signs: StaticString) -> (text: Substring, sign: Unicode.Scalar?) {
    guard let index = firstIndex(outsideBrackets: signs) else {
      defer { self = "" }
      return (self, nil)
    }
    defer { self = Substring(utf8[utf8.index(after: index)...]) }
    return (Substring(utf8[..<index]), Unicode.Scalar(utf8[index]))
  }

  /// The pieces between some signs, trimmed, without the empty ones.
  func pieces(between signs: StaticString) -> [String] {
    var rest = self
    var pieces: [String] = []
    while !rest.isEmpty { pieces.append(rest.take(upTo: signs).text.trimmed) }
    return pieces.filter { !$0.isEmpty }
  }

  /// The values of a list, which white space, commas or a slash part.
  var fields: [String] { pieces(between: " ,/\t\n\r") }

  /// Replaces each function that lies in no other. Its name comes in lowercase.
  func replacingFunctions(_ replace: (_ name: String, _ arguments: Substring) throws -> String)
    rethrows -> String
  {
    var (rest, result) = (self, "")
    while !rest.isEmpty {
      let (before, bracket) = rest.take(upTo: "(")
      guard bracket != nil else { return result + before }
      let name = before.reversed().prefix { !$0.isWhitespace && !",/".contains($0) }
      result += before.dropLast(name.count)
      result += try replace(String(name.reversed()).lowercased(), rest.take(upTo: ")").text)
    }
    return result
  }
}

extension StringProtocol {
  var unquoted: String {
    let text = trimmed
    return text.count > 1 && "\"'".contains(text.prefix(1))
      ? String(text.dropFirst().dropLast()) : text
  }

  var withoutComments: String {
    var (rest, kept) = (Array(utf8)[...], [UInt8]())
    while let start = rest.firstRange(of: "/*".utf8) {
      kept += rest[..<start.lowerBound]
      rest = rest[start.upperBound...]
      rest = rest[(rest.firstRange(of: "*/".utf8)?.upperBound ?? rest.endIndex)...]
    }
    return String(decoding: kept + rest, as: UTF8.self)
  }
}

/// A number with its unit.
struct Quantity {
  let number: Double
  let unit: String

  /// `em` is taken at the default size of text.
  private static let pixels: [String: Double] = [
    "": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 4 / 3, "pc": 16, "em": 16,
    "rem": 16,
  ]
  private static let degrees: [String: Double] = [
    "": 1, "deg": 1, "grad": 0.9, "rad": 180 / .pi, "turn": 360,
  ]

  init?(_ text: String?) {
    guard let text else { return nil }
    let digits = text.dropLast(text.reversed().prefix { $0.isLetter || $0 == "%" }.count)
    guard let number = Double(digits), number.isFinite else { return nil }
    (self.number, unit) = (number, text[digits.endIndex...].lowercased())
  }

  /// `whole` is what 100% stands for.
  func length(of whole: Double) -> Double? {
    unit == "%" ? number / 100 * whole : Self.pixels[unit].map { $0 * number }
  }

  var degrees: Double? { Self.degrees[unit].map { $0 * number } }
}
