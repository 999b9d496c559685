import ViewRaster

/// HTML or XML. A string that is interpolated into it stays text.
struct Markup: ExpressibleByStringInterpolation {
  let text: String

  init(stringLiteral literal: StaticString) { text = literal.description }
  init(stringInterpolation: StringInterpolation) { text = stringInterpolation.text }
  init(trusted bytes: [UInt8]) { text = String(decoding: bytes, as: UTF8.self) }

  struct StringInterpolation: StringInterpolationProtocol {
    var text = ""

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: StaticString) { text += literal.description }
    mutating func appendInterpolation(_ markup: Markup) { text += markup.text }
    mutating func appendInterpolation(_ lines: [Markup]) {
      text += lines.map(\.text).joined(separator: "\n")
    }

    mutating func appendInterpolation(_ plain: String) {
      for scalar in plain.unicodeScalars {
        switch scalar {
        case "&", "<", ">", "\"", "'": text += "&#\(scalar.value);"
        // XML cannot hold these at all.
        case "\0"..."\u{8}", "\u{B}"..."\u{1F}", "\u{FFFE}", "\u{FFFF}": text += "\u{FFFD}"
        default: text.unicodeScalars.append(scalar)
        }
      }
    }
  }
}
