import FoundationEssentials
import ViewTree

/// One element of Interface Builder's XML.
///
/// A value that cannot be read counts as absent and is noted in `Faults`, which ends the import
/// afterwards. That keeps `try` out of every reader.
final class Element {
  /// The first thing that was wrong with a file.
  final class Faults {
    fileprivate(set) var first: RenderError?
  }

  let name: String
  let line: Int
  var attributes: [String: String] = [:]
  var children: [Element] = [] { didSet { childrenByKey = nil } }
  var text = ""
  private(set) weak var parent: Element?
  private let faults: Faults
  private var childrenByKey: [String?: Element]?
  /// The attributes, keys and names of children that a reader has asked for.
  private(set) var asked: Set<String> = []

  init(_ name: String, line: Int, parent: Element?, faults: Faults) {
    self.name = name
    self.line = line
    self.parent = parent
    self.faults = faults
  }

  var id: String? { attributes["id"] }

  /// What its parent knows it as.
  var role: String { attributes["key"] ?? name }

  /// Itself and all that it holds, parents first.
  var descendants: [Element] {
    var found: [Element] = []
    var open = [self]
    while let element = open.popLast() {
      found.append(element)
      open += element.children.reversed()
    }
    return found
  }

  /// The parent, and the elements above it in turn.
  var ancestors: some Sequence<Element> { sequence(first: self, next: \.parent).dropFirst() }

  subscript(attribute: String) -> String? {
    guard let value = attributes[attribute] else { return nil }
    asked.insert(attribute)
    return value
  }

  /// The child that plays a role, such as `frame` or `textColor`.
  func child(_ key: String) -> Element? {
    if childrenByKey == nil {
      childrenByKey = Dictionary(children.map { ($0.attributes["key"], $0) }) { $1 }
    }
    guard let child = childrenByKey?[key] else { return nil }
    asked.insert(key)
    return child
  }

  func children(named name: String) -> [Element] {
    let found = children.filter { $0.name == name }
    asked.formUnion(found.map(\.role))
    return found
  }

  /// The members of a list, such as `subviews`.
  func list(_ name: String) -> [Element] {
    children(named: name).flatMap { list in
      list.asked.formUnion(list.children.map(\.role))
      return list.children
    }
  }

  /// For a view of which a warning already says that it is not drawn.
  func askForEverything() {
    asked.formUnion(attributes.keys + children.map(\.role))
    for child in children where child.name != "subviews" { child.askForEverything() }
  }

  /// An attribute. Xcode saves long text as a child, and odd text in base64.
  func string(_ key: String) -> String? {
    guard let long = child(key) else { return self[key] }
    guard long.flag("base64-UTF8") == true else { return long.name == "nil" ? nil : long.text }
    let digits = long.text.filter { !$0.isWhitespace && $0 != "=" }
    let padded = digits + String(repeating: "=", count: (4 - digits.count % 4) % 4)
    return checked(
      long.text, as: "base64",
      Data(base64Encoded: padded).map { String(decoding: $0, as: UTF8.self) })
  }

  /// A number to a millionth, which drops the noise of Xcode's floats.
  func number(_ key: String) -> Double? {
    guard let text = self[key] ?? child(key)?["value"] else { return nil }
    let value = Double(text.trimmed).flatMap { $0.isFinite ? $0.rounded(places: 6) : nil }
    return checked(text, as: "a number for \(key)", value)
  }

  func flag(_ key: String) -> Bool? {
    self[key].flatMap { checked($0, as: "YES or NO for \(key)", ["YES": true, "NO": false][$0]) }
  }

  func fail(_ error: RenderError) {
    faults.first = faults.first ?? error.located(at: Diagnostic.place("line \(line)", id: id))
  }

  func checked<Value>(_ text: String, as expected: String, _ value: Value?) -> Value? {
    if value == nil { fail(RenderError(.scene, "expected \(expected), but found \(text.quoted)")) }
    return value
  }
}
