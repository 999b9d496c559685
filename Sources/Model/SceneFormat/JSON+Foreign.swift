import CJSON
import ViewTree

// Files that other programs write have exact keys, and need none of a scene's spellings.
extension JSON {
  package static func parse<Result>(
    foreign file: UnsafeRawBufferPointer, limits: Limits, read: (JSON) throws(RenderError) -> Result
  ) throws(RenderError) -> Result {
    try parse(file, limits: limits, read: read)
  }

  /// An object's member, unless it is null.
  package subscript(exactly key: StaticString) -> JSON? {
    let wanted = UnsafeBufferPointer(start: key.utf8Start, count: key.utf8CodeUnitCount)
    return kind == .object ? children.first { $0.hasKey(wanted) && $0.kind != .null } : nil
  }

  /// A list's items. Nothing, for any other value.
  package var elements: [JSON] { kind == .array ? Array(children) : [] }
  package var members: [(key: String, value: JSON)] {
    kind == .object ? children.map { ($0.key, $0) } : []
  }
  package var isList: Bool { kind == .array }
  package var isObject: Bool { kind == .object }
  /// A number, or a boolean as one.
  package var double: Double? { literalNumber }
  package var text: String? { literalString }

  /// An error at this value's place.
  package func fault(_ message: String) -> RenderError { failure(message) }

  /// Whether an object anywhere in this value has text under a key.
  package func holdsText(under key: StaticString) -> Bool {
    let wanted = UnsafeBufferPointer(start: key.utf8Start, count: key.utf8CodeUnitCount)
    let end = count > 0 ? tape.pointee.nodes[Int(index)].end : index
    return (index..<end).lazy.map { JSON(tape: tape, index: $0) }.contains {
      $0.kind == .string && $0.parent.kind == .object && $0.hasKey(wanted)
    }
  }

  private func hasKey(_ wanted: UnsafeBufferPointer<UInt8>) -> Bool {
    let own = tape.pointee.keys[keyIndex]
    return own.count == wanted.count
      && UnsafeBufferPointer(start: own.text, count: own.count).elementsEqual(wanted)
  }
}
