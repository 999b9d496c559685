import FoundationEssentials
import ViewDiagnostics

extension FileBytes {
  /// Takes base64, or an SVG's own text. Either may have percent escapes.
  package convenience init(dataURI: String) throws(RenderError) {
    let halves = Data(dataURI.utf8).split(separator: UInt8(ascii: ","), maxSplits: 1)
    let type = halves.count == 2 ? String(decoding: halves[0], as: UTF8.self).lowercased() : ""
    if type.hasSuffix("base64"),
      let data = Data(
        base64Encoded: Data(halves[1].percentDecoded), options: .ignoreUnknownCharacters)
    {
      self.init(data)
    } else if type.hasPrefix("data:image/svg+xml"), !type.hasSuffix("base64") {
      self.init(halves[1].percentDecoded)
    } else {
      throw RenderError(.asset, "expected data:TYPE;base64, and then whole, padded base64")
    }
  }
}

extension Collection<UInt8> {
  /// As in browsers, a percent sign that starts no escape stands for itself.
  package var percentDecoded: [UInt8] {
    let pieces = Array(self).split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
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
