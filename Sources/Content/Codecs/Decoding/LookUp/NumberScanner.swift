import Glibc

/// Walks lines of words and numbers, with `#` comments. A table has 100,000 numbers or more, for
/// which `strtod` would take as long as drawing a story.
struct NumberScanner {
  /// A whole number, and the count of its last digits that did not fit.
  private struct Digits {
    var kept = 0
    var dropped = 0
  }

  private let bytes: UnsafeBufferPointer<UInt8>
  private var position: Int
  private var lineStart: Int?

  init(_ bytes: UnsafeBufferPointer<UInt8>) {
    self.bytes = bytes
    position = bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0
  }

  /// The start of the current line, for messages.
  var line: String {
    String(decoding: bytes[(lineStart ?? 0)...].prefix(60).prefix { !$0.endsLine }, as: UTF8.self)
  }

  var isAtEndOfLine: Bool { next.endsLine || next == UInt8(ascii: "#") }

  var isAtLetter: Bool { (next | 0x20) &- UInt8(ascii: "a") < 26 }

  /// Goes to the first sign of the next line. False at the end of the text.
  mutating func startLine() -> Bool {
    if lineStart != nil {
      while !next.endsLine { position += 1 }
      _ = take("\r")
      _ = take("\n")
    }
    lineStart = min(position, bytes.count)
    skipSpaces()
    return position < bytes.count
  }

  mutating func word() -> String {
    let word = bytes[position...].prefix(60).prefix { $0 > 32 }
    position += word.count
    skipSpaces()
    return String(decoding: word, as: UTF8.self)
  }

  /// Gives nil unless a finite decimal number stands here by itself.
  @inline(__always)
  mutating func number() -> Float? {
    let sign = sign()
    var value = Digits()
    let whole = read(&value)
    let places = take(".") ? read(&value) : 0
    var power = Double(value.dropped - places)
    if take("e") || take("E") {
      let sign = self.sign()
      var exponent = Digits()
      guard read(&exponent) > 0 else { return nil }
      power += sign * Double(exponent.kept)
    }
    // Nearly every file has six places.
    let result = Float(sign * Double(value.kept) * (power == -6 ? 1e-6 : pow(10, power)))
    guard whole + places > 0, result.isFinite, next <= 32 || isAtEndOfLine else { return nil }
    skipSpaces()
    return result
  }

  private var next: UInt8 { position < bytes.count ? bytes[position] : UInt8(ascii: "\n") }

  @inline(__always)
  private mutating func take(_ sign: Unicode.Scalar) -> Bool {
    guard next == UInt8(ascii: sign) else { return false }
    position += 1
    return true
  }

  private mutating func sign() -> Double {
    if take("-") { return -1 }
    _ = take("+")
    return 1
  }

  /// Gives their count.
  @inline(__always)
  private mutating func read(_ value: inout Digits) -> Int {
    var count = 0
    for byte in bytes[position...] {
      let digit = byte &- UInt8(ascii: "0")
      guard digit < 10 else { break }
      if value.kept < 1 << 56 {
        value.kept = value.kept &* 10 &+ Int(digit)
      } else {
        value.dropped += 1
      }
      count += 1
    }
    position += count
    return count
  }

  private mutating func skipSpaces() {
    while next == UInt8(ascii: " ") || next == UInt8(ascii: "\t") { position += 1 }
  }
}

extension UInt8 {
  fileprivate var endsLine: Bool { self == UInt8(ascii: "\n") || self == UInt8(ascii: "\r") }
}
