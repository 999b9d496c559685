import CJSON
import ViewTree

/// One value of a parsed file, which knows its place. It is valid only inside `JSON.parse`.
package struct JSON {
  let tape: UnsafePointer<JSONTape>
  let index: UInt32

  private var node: JSONNode { tape.pointee.nodes[Int(index)] }

  /// The most objects and lists that lie inside each other, anywhere in the file.
  var deepestNesting: Int { tape.pointee.deepestNesting }

  var kind: JSONKind { node.kind }

  /// The number of elements or members.
  @inline(__always) var count: Int { kind == .array || kind == .object ? Int(node.count) : 0 }

  /// Where in the text a list or an object starts.
  var start: Int? { kind == .array || kind == .object ? Int(node.offset) : nil }

  var literalNumber: Double? { kind == .number || kind == .boolean ? node.number : nil }

  var utf8: UnsafeBufferPointer<UInt8>? {
    kind == .string ? UnsafeBufferPointer(start: node.text, count: Int(node.count)) : nil
  }

  var literalString: String? { utf8.map { String(decoding: $0, as: UTF8.self) } }

  /// The number of a member's key among `allKeys`.
  var keyIndex: Int { Int(node.label) }

  var key: String { key(at: keyIndex) }

  var allKeys: [String] { (0..<tape.pointee.keyCount).map(key(at:)) }

  @inline(__always) var children: Children {
    Children(upcoming: JSON(tape: tape, index: index + 1), remaining: count)
  }

  struct Children: Sequence, IteratorProtocol {
    var upcoming: JSON
    var remaining: Int

    var underestimatedCount: Int { remaining }

    mutating func next() -> JSON? {
      guard remaining > 0 else { return nil }
      let child = upcoming
      remaining -= 1
      upcoming = JSON(tape: child.tape, index: child.count > 0 ? child.node.end : child.index + 1)
      return child
    }
  }

  /// The element of a list of plain values.
  subscript(position: Int) -> JSON { JSON(tape: tape, index: index + 1 + UInt32(position)) }

  /// The member of an object that has this key, in any spelling, and is not null.
  func member(_ name: String, amongFirst limit: Int = .max) -> JSON? {
    kind == .object
      ? children.prefix(limit).first { $0.kind != .null && $0.key.foldedName == name } : nil
  }

  /// The path to this value, with the id of the view that it belongs to.
  var place: String {
    if tape.pointee.isUnfinished { return "" }
    var steps: [String] = []
    var value = self
    var view: JSON?
    while value.index > 0 {
      let parent = value.parent
      if view == nil, value.kind == .object, value.isView { view = value }
      steps.append(
        parent.kind == .array ? "[\(value.node.label)]" : "." + value.key.prefix(60).withoutControls
      )
      value = parent
    }
    // Without `root`, the top level is itself the root view. The searches are short, since every
    // key may need a place.
    let isBare = value.kind == .object && value.member("root", amongFirst: 100) == nil
    let path = (isBare ? ".root" : "") + steps.reversed().joined()
    let id = (view ?? (isBare ? value : nil))?.member("id", amongFirst: 100)?.literalString
    return Diagnostic.place(path.isEmpty ? "top level" : String(path.drop { $0 == "." }), id: id)
  }

  func expected(_ what: String) -> RenderError { failure("expected \(what), but found \(summary)") }

  func failure(_ message: String) -> RenderError { RenderError(.scene, message, at: place) }

  var parent: JSON { JSON(tape: tape, index: node.parent) }

  private var isView: Bool {
    parent.kind == .object
      ? ["root", "mask"].contains(key.foldedName)
      : parent.index > 0 && parent.parent.kind == .object && parent.key.foldedName == "subviews"
  }

  private var summary: String {
    switch kind {
    case .null: "null"
    case .boolean: String(node.number != 0)
    case .number: node.number.compactDescription
    case .string: (literalString ?? "").quoted
    case .array: "a list of \(count)"
    case .object: "an object"
    }
  }

  func key(at number: Int) -> String {
    let key = tape.pointee.keys[number]
    return String(decoding: UnsafeBufferPointer(start: key.text, count: key.count), as: UTF8.self)
  }
}
