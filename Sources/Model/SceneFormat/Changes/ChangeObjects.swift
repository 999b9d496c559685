import CJSON
import ViewTree

/// Changes as JSON has them: `{"title.text": "Hello"}`, or `{"title": {"text": "Hello"}}`.
package enum ChangeObjects {
  /// One object of a list, and the line that it starts on.
  package typealias Row = (line: Int, changes: Result<[Scene.Change], RenderError>)

  /// Reads one object. Null changes nothing.
  package static func changes(
    in text: UnsafeRawBufferPointer, for targets: ChangeTargets, limits: Limits
  ) throws(RenderError) -> [Scene.Change] {
    guard text.count <= limits.sceneBytes else { throw limits.sceneTooLarge }
    return try JSON.parse(text, limits: limits) { object throws(RenderError) in
      try changes(in: object, isKey: targets.knows)
    }
  }

  package static func rows(
    in text: UnsafeRawBufferPointer, for targets: ChangeTargets, limits: Limits
  ) throws(RenderError) -> [Row] {
    try JSON.parse(text, limits: limits) { list throws(RenderError) in
      guard list.kind == .array else {
        throw list.failure("expected a list of objects, one for each row")
      }
      let body = text.withoutByteOrderMark
      var line = 1
      var counted = 0
      return list.children.map { item in
        let offset = item.start ?? counted
        line += body[counted..<offset].count { $0 == UInt8(ascii: "\n") }
        counted = offset
        return (
          line, Result { () throws(RenderError) in try changes(in: item, isKey: targets.knows) }
        )
      }
    }
  }

  /// An object under a name that is no key holds the keys of the view with that id.
  static func changes(in object: JSON, isKey: (String) -> Bool) throws(RenderError)
    -> [Scene.Change]
  {
    guard object.kind == .object else {
      throw RenderError(.scene, "expected an object of changes, as in {\"title.text\": \"Hello\"}")
    }
    return object.children.flatMap { member in
      guard member.kind == .object, !isKey(member.key) else {
        return [change(member.key, to: member)]
      }
      // An id is short, and each of its keys has a copy.
      let id = member.key.prefix(1000)
      return member.children.prefix(Scene.Change.limit + 1).map {
        change("\(id).\($0.key)", to: $0)
      }
    }.compactMap { $0 }
  }

  private static func change(_ key: String, to value: JSON) -> Scene.Change? {
    guard value.kind != .null else { return nil }
    var change = Scene.Change(key, to: value.literalString ?? value.written)
    change.isJSON = value.kind != .string
    return change
  }
}

extension JSON {
  /// The value as JSON text again. It does not recurse, since a value may be deep.
  fileprivate var written: String {
    var text: [UInt8] = []
    var open: [(rest: Children, isObject: Bool)] = []
    var next: JSON? = self
    while next != nil || !open.isEmpty {
      if let value = next {
        if open.last?.isObject == true { text += JSONValue.string(value.key).bytes() + ":".utf8 }
        if let leaf = value.leaf {
          text += leaf.bytes().dropLast() + (open.isEmpty ? "" : ",").utf8
        } else {
          text += (value.kind == .object ? "{" : "[").utf8
          open.append((value.children, value.kind == .object))
        }
      } else {
        text += (open.removeLast().isObject ? "}" : "]").utf8
        text += (open.isEmpty ? "" : ",").utf8
      }
      next = open.isEmpty ? nil : open[open.count - 1].rest.next()
    }
    return String(decoding: text, as: UTF8.self)
  }

  private var leaf: JSONValue? {
    switch kind {
    case .null: .null
    case .boolean: .bool(literalNumber == 1)
    case .number: literalNumber.map(JSONValue.number)
    case .string: JSONValue(literalString)
    case .array, .object: nil
    }
  }
}
