import CImageLibraries
import FileAccess

extension [UInt8] {
  static var pngSignature: [UInt8] { [0x89] + "PNG\r\n\u{1A}\n".utf8 }

  /// Appends a chunk of a PNG file. Its content comes in parts, so that it is copied only once.
  package mutating func appendPNGChunk(_ name: String, _ parts: [[UInt8]]) {
    self += parts.reduce(0) { $0 + $1.count }.bigEndianBytes(4)
    var crc: UInt32 = 0
    for part in [Array(name.utf8)] + parts {
      crc = crc32_gzip_refl(crc, part, UInt64(part.count))
      self += part
    }
    self += Int(crc).bigEndianBytes(4)
  }
}
