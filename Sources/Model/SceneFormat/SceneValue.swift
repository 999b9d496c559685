import CJSON
import ViewTree

/// A value of a scene file, as it is handed to the property tables.
struct SceneValue: ValueSource {
  let json: JSON
  let reader: SceneReader

  var literalString: String? { json.literalString }

  var isObject: Bool { json.kind == .object }

  var parent: any ValueSource { wrapping(json.parent) }

  var isRootWithoutWindow: Bool { reader.isAtRootWithoutWindow }

  var sets: (any NamedSets)? { reader.sets }

  func member(_ name: String) -> (any ValueSource)? { json.member(name).map(wrapping) }

  func items() throws(RenderError) -> [any ValueSource]? {
    guard json.kind == .array else { return nil }
    try count(parts: json.count)
    return json.children.map(wrapping)
  }

  func entries() throws(RenderError) -> [(key: String, value: any ValueSource)]? {
    guard isObject else { return nil }
    try count(parts: json.count)
    return json.children.filter { $0.kind != .null }.map { ($0.key, wrapping($0)) }
  }

  func count(parts: Int) throws(RenderError) { try reader.count(parts: parts, at: json) }

  func number() throws(RenderError) -> Double { try json.number() }
  func angle() throws(RenderError) -> Double { try json.angle() }
  func boolean() throws(RenderError) -> Bool { try json.boolean() }
  func string() throws(RenderError) -> String { try json.string() }
  func path() throws(RenderError) -> Path { try reader.path(json) }
  func point() throws(RenderError) -> Point { try json.point() }
  func size() throws(RenderError) -> Size { try json.size() }
  func offset() throws(RenderError) -> Point { try json.offset() }
  func rect() throws(RenderError) -> Rect { try json.rect() }
  func insets() throws(RenderError) -> EdgeInsets { try json.insets() }
  func priorities() throws(RenderError) -> Layout.Priorities { try json.priorities() }
  func transform() throws(RenderError) -> Transform { try json.transform() }
  func choice(among names: [String]) throws(RenderError) -> Int { try json.choice(among: names) }

  func changes() throws(RenderError) -> [Scene.Change] {
    guard isObject else {
      throw expected("an object of changes, as in {\"label.text\": \"Hello\"}")
    }
    let changes = try ChangeObjects.changes(in: json) { $0.contains(".") }
    try count(parts: changes.count)
    return changes.sorted { $0.key < $1.key }
  }

  /// A set cannot hide one of UIKit's names.
  func color() throws(RenderError) -> Color {
    if let bytes = json.utf8, let color = Color(hexBytes: bytes) { return color }
    do {
      return try json.color()
    } catch {
      guard let name = literalString, let color = try sets?.color(named: name) else { throw error }
      return color
    }
  }

  func fill<Owner>(_ owner: inout Owner, by table: Table<Owner>) throws(RenderError) {
    try reader.fill(&owner, from: json, by: table)
  }

  func view() throws(RenderError) -> View { try reader.view(json) }
  func views() throws(RenderError) -> [View] { try reader.views(json) }

  func expected(_ what: String) -> RenderError { json.expected(what) }
  func failure(_ message: String) -> RenderError { json.failure(message) }
  func warn(_ message: String) { reader.warnings.add(message, at: json) }

  private func wrapping(_ json: JSON) -> any ValueSource { reader.value(json) }
}
