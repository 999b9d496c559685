import FileAccess

/// One box of the ISO base media format.
struct MediaBox {
  let type: String
  /// Where the box lies in the file, with its header.
  let range: Range<Int>
  let content: ByteReader

  /// Far more than the tiles of the largest photo need.
  private static let mostInOneBox = 20_000

  /// The boxes that follow each other in a reader, as far as they are whole.
  static func all(in reader: ByteReader) -> [MediaBox] {
    var rest = reader
    var boxes: [MediaBox] = []
    while boxes.count < mostInOneBox, let box = try? MediaBox(from: &rest) { boxes.append(box) }
    return boxes
  }

  private init(from reader: inout ByteReader) throws {
    let available = reader.range
    var size = try reader.unsigned(4)
    type = try reader.tag()
    if size == 0 { size = available.count }
    if size == 1 { size = max(0, try reader.unsigned(8)) }
    content = try reader.take(size - (available.count - reader.range.count))
    range = available.prefix(size)
  }

  /// The version and flags of a full box, and what follows them.
  func opened() throws -> (version: Int, flags: Int, fields: ByteReader) {
    var fields = content
    return (try fields.unsigned(1), try fields.unsigned(3), fields)
  }
}

extension [MediaBox] {
  subscript(type: String) -> MediaBox? { first { $0.type == type } }
}
