import ViewTree

/// The custom properties of CSS that an element has, with its ancestors'.
struct Variables {
  /// A `var()` has neither a value nor a fallback.
  struct Undefined: Error {}

  /// A name for these values. Nil while they are the root's.
  private(set) var scope: String?
  private var values: [String: String] = [:]

  static let deepest = 20

  func adding(_ declarations: [Declaration], isRoot: Bool, _ session: SVGSession) throws
    -> Variables
  {
    guard !declarations.isEmpty else { return self }
    try session.spend(100 * values.count)
    var written = self
    for declaration in declarations { written.values[declaration.name] = declaration.value }
    // A variable takes the values of others where it is declared, and not where it is used.
    var settled = written
    settled.scope = isRoot ? nil : session.newName()
    for declaration in declarations {
      do {
        settled.values[declaration.name] = try written.substituted(
          in: declaration.value[...], session)
      } catch is Undefined {
        settled.values[declaration.name] = nil
      }
    }
    return settled
  }

  /// A cycle passes the limit of depth, and is undefined, as CSS says.
  func substituted(in text: Substring, _ session: SVGSession, depth: Int = 0) throws -> String {
    try session.spend(1000 + 50 * text.utf8.count)
    guard depth < Self.deepest else { throw Undefined() }
    return try text.replacingFunctions { name, arguments in
      guard name == "var" else {
        return try
          "\(name)(\(name == "url" ? String(arguments) : substituted(in: arguments, session, depth: depth + 1)))"
      }
      var fallback = arguments
      let (variable, comma) = fallback.take(upTo: ",")
      guard let value = values[variable.trimmed]?[...] ?? (comma == nil ? nil : fallback) else {
        throw Undefined()
      }
      return try substituted(in: value, session, depth: depth + 1).trimmed
    }
  }
}
