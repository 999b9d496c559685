/// Reads big-endian fields from a range of a file. It throws at the end of its range, and never
/// traps.
package struct ByteReader: Sendable {
  /// A field lay past the end.
  package struct EndOfData: Error {}

  /// What is left to read, as offsets in the file.
  package private(set) var range: Range<Int>
  private let file: FileBytes

  package init(_ file: FileBytes) {
    self.file = file
    range = 0..<file.buffer.count
  }

  package var bytes: [UInt8] { Array(file.buffer[range]) }

  package func advanced(by offset: Int) throws(EndOfData) -> ByteReader {
    var reader = self
    try reader.skip(offset)
    return reader
  }

  /// Passes over some bytes.
  package mutating func skip(_ count: Int) throws(EndOfData) {
    guard count >= 0, count <= range.count else { throw EndOfData() }
    range = range.dropFirst(count)
  }

  /// The next bytes, as a reader of their own.
  package mutating func take(_ count: Int) throws(EndOfData) -> ByteReader {
    var part = self
    try skip(count)
    part.range = part.range.prefix(count)
    return part
  }

  /// A number of some bytes that has no sign.
  package mutating func unsigned(_ count: Int) throws(EndOfData) -> Int {
    file.buffer[try take(count).range].reduce(0) { $0 << 8 | Int($1) }
  }

  /// A number of some bytes in two's complement.
  package mutating func signed(_ count: Int) throws(EndOfData) -> Int {
    let spare = Int.bitWidth - 8 * count
    return (try unsigned(count) << spare) >> spare
  }

  /// Four characters that name a box, a chunk or a table.
  package mutating func tag() throws(EndOfData) -> String {
    String(decoding: file.buffer[try take(4).range], as: UTF8.self)
  }
}

extension Int {
  /// The lowest bytes, the highest of them first.
  package func bigEndianBytes(_ count: Int) -> [UInt8] {
    (0..<count).reversed().map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
  }
}
