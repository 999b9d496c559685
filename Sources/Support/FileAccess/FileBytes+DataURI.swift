import FoundationEssentials
import ViewTree

extension FileBytes {
  /// Takes base64, or an SVG's own text with any percent escapes.
  package convenience init(dataURI: String) throws(RenderError) {
    let halves = Data(dataURI.utf8).split(separator: UInt8(ascii: ","), maxSplits: 1)
    let type = halves.count == 2 ? String(decoding: halves[0], as: UTF8.self).lowercased() : ""
    if type.hasSuffix("base64"),
      let data = Data(base64Encoded: halves[1], options: .ignoreUnknownCharacters)
    {
      self.init(data)
    } else if type.hasPrefix("data:image/svg+xml"), !type.hasSuffix("base64") {
      self.init(Self.unescaped(halves[1]))
    } else {
      throw RenderError(.asset, "expected data:TYPE;base64, and then whole, padded base64")
    }
  }

  /// As in browsers, a percent sign that starts no escape stands for itself.
  private static func unescaped(_ text: Data) -> [UInt8] {
    let pieces = text.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(into: Array(pieces[0])) { bytes, piece in
      let digits = String(decoding: piece.prefix(2), as: UTF8.self)
      let byte = piece.count > 1 && digits.allSatisfy(\.isHexDigit) ? UInt8(digits, radix: 16) : nil
      bytes.append(byte ?? UInt8(ascii: "%"))
      bytes += piece.dropFirst(byte == nil ? 0 : 2)
    }
  }
}

extension String {
  /// Whether it holds a file, and does not name one.
  package var isDataURI: Bool { prefix(5).lowercased() == "data:" }
}
