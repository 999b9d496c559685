import FileAccess

/// The segments of a JPEG file, up to its first scan.
struct JPEGSegments {
  struct Segment {
    let marker: Int
    /// The segment with its marker and its length.
    let whole: ByteReader
    let content: ByteReader
  }

  struct Unusual: Error {}

  static let huffmanTables = 0xC4
  static let restartInterval = 0xDD
  static let scan = 0xDA
  static let start: [UInt8] = [0xFF, 0xD8]
  static let end: [UInt8] = [0xFF, 0xD9]

  /// The last is the scan's.
  private(set) var all: [Segment] = []
  /// The bytes from the scan's data to the end of the file.
  let rest: ByteReader

  init(_ file: FileBytes) throws {
    var reader = try ByteReader(file).advanced(by: 2)
    while all.last?.marker != Self.scan {
      var fields = reader
      let mark = try fields.unsigned(1)
      let marker = try fields.unsigned(1)
      guard mark == 0xFF, (0xC0..<0xFF).contains(marker), !(0xD0...0xD9).contains(marker),
        all.count < 1000
      else { throw Unusual() }
      let whole = try reader.take(2 + fields.unsigned(2))
      all.append(Segment(marker: marker, whole: whole, content: try whole.advanced(by: 4)))
    }
    rest = reader
  }

  /// The marker between two restart intervals, after the one with this number from 0.
  static func restartMarker(after interval: Int) -> [UInt8] { [0xFF, 0xD0 + UInt8(interval % 8)] }
}

extension JPEGSegments.Segment {
  /// Whether it is the header of a frame that is not progressive, with Huffman coding.
  var isSequentialFrame: Bool { marker == 0xC0 || marker == 0xC1 }

  /// The segment's bytes, with another size if it is a frame header.
  func bytes(width: Int, height: Int) -> [UInt8] {
    var bytes = whole.bytes
    if isSequentialFrame, bytes.count > 9 {
      bytes.replaceSubrange(5..<9, with: height.bigEndianBytes(2) + width.bigEndianBytes(2))
    }
    return bytes
  }
}
