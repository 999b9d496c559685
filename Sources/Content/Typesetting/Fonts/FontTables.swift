import FileAccess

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

  subscript(name: String) -> ByteReader? { tables[name] }

  /// Two bytes of a table. Nil if it has none there.
  func number(in name: String, at offset: Int) -> Int? {
    var field = try? tables[name]?.advanced(by: offset)
    return try? field?.unsigned(2)
  }
}
