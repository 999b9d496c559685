import ViewTree

extension JSONValue {
  /// The JSON text, with sorted keys and a line break at the end. A number that is not finite is
  /// null.
  ///
  /// `JSONEncoder` takes twenty times as long, which is seconds for the report on a large tree.
  package func bytes(pretty: Bool = false) -> [UInt8] {
    var writer = Writer(isPretty: pretty)
    writer.write(self)
    return writer.bytes + [UInt8(ascii: "\n")]
  }
}

private struct Writer {
  let isPretty: Bool
  var bytes: [UInt8] = []
  var depth = 0

  mutating func write(_ value: JSONValue) {
    switch value {
    case .null: bytes += "null".utf8
    case .bool(let value): bytes += String(value).utf8
    case .number(let value): bytes += (value.isFinite ? value.compactDescription : "null").utf8
    case .string(let text): write(text)
    case .array(let items): write(items, between: "[", "]") { $0.write($1) }
    case .object(let members):
      write(members.sorted { $0.key < $1.key }, between: "{", "}") { writer, member in
        writer.write(member.key)
        writer.bytes += (writer.isPretty ? " : " : ":").utf8
        writer.write(member.value)
      }
    }
  }

  private mutating func write(_ text: String) {
    bytes.append(UInt8(ascii: "\""))
    for byte in text.utf8 {
      switch byte {
      case UInt8(ascii: "\""), UInt8(ascii: "\\"): bytes += [UInt8(ascii: "\\"), byte]
      case UInt8(ascii: "\n"): bytes += "\\n".utf8
      case ..<32: bytes += ("\\u00" + byte.hex).utf8
      default: bytes.append(byte)
      }
    }
    bytes.append(UInt8(ascii: "\""))
  }

  private mutating func write<Item>(
    _ items: [Item], between opening: Unicode.Scalar, _ closing: Unicode.Scalar,
    _ writeItem: (inout Writer, Item) -> Void
  ) {
    bytes.append(UInt8(ascii: opening))
    depth += 1
    for (index, item) in items.enumerated() {
      if index > 0 { bytes.append(UInt8(ascii: ",")) }
      breakLine()
      writeItem(&self, item)
    }
    depth -= 1
    breakLine()
    bytes.append(UInt8(ascii: closing))
  }

  private mutating func breakLine() {
    if isPretty { bytes += ("\n" + String(repeating: "  ", count: depth)).utf8 }
  }
}
