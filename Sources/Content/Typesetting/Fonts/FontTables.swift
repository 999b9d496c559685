import Budgeting
import FileAccess
import ViewTree

/// The tables of a TrueType or OpenType file.
struct FontTables {
  private var tables: [String: ByteReader] = [:]

  init(_ bytes: FileBytes) throws {
    let file = ByteReader(bytes)
    var directory = try file.advanced(by: 4)
    let count = try directory.unsigned(2)
    try directory.skip(6)
    for _ in 0..<count {
      let name = try directory.tag()
      try directory.skip(4)
      var start = try file.advanced(by: directory.unsigned(4))
      tables[name] = try start.take(directory.unsigned(4))
    }
  }

  /// Where a table starts, for each face of a font or a collection, as far as those can be read.
  static func offsets(of name: String, in font: FileBytes, budget: Budget) throws(RenderError)
    -> Set<Int>
  {
    var found: Set<Int> = []
    for face in faceOffsets(in: font) {
      var directory = try? ByteReader(font).advanced(by: face + 4)
      let count = (try? directory?.unsigned(2)) ?? 0
      try budget.spend(100 * Double(1 + count), on: .text)
      for index in 0..<count {
        guard var entry = try? directory?.advanced(by: 6 + 16 * index) else { break }
        guard (try? entry.tag()) == name, (try? entry.skip(4)) != nil else { continue }
        if let offset = try? entry.unsigned(4) { found.insert(offset) }
      }
    }
    return found
  }

  private static func faceOffsets(in font: FileBytes) -> [Int] {
    guard font.buffer.starts(with: "ttcf".utf8) else { return [0] }
    guard var list = try? ByteReader(font).advanced(by: 8), let count = try? list.unsigned(4) else {
      return []
    }
    return (0..<min(count, list.range.count / 4)).compactMap { _ in try? list.unsigned(4) }
  }

  subscript(name: String) -> ByteReader? { tables[name] }

  /// Two bytes of a table. Nil if it has none there.
  func number(in name: String, at offset: Int) -> Int? {
    var field = try? tables[name]?.advanced(by: offset)
    return try? field?.unsigned(2)
  }
}
