import ViewTree

struct Declaration {
  let name: String
  var value: String
  var isImportant = false

  var isVariable: Bool { name.utf8.starts(with: "--".utf8) }

  /// Reads what stands between braces, or in a `style` attribute.
  static func all(in block: Substring) -> [Declaration] {
    block.pieces(between: ";").compactMap { text in
      var rest = text[...]
      guard case (let name, .some) = rest.take(upTo: ":") else { return nil }
      let (value, bang) = rest.take(upTo: "!")
      let trimmed = name.trimmed
      return Declaration(
        name: trimmed.hasPrefix("--") ? trimmed : trimmed.lowercased(), value: value.trimmed,
        isImportant: bang != nil)
    }
  }
}

/// The rules of a file. Variables and the like can be mended only where the cascade is known, so it
/// is done here for all properties, and librsvg sees no style sheet.
struct StyleSheet {
  private struct Rule {
    let selector: Selector
    let declarations: [Declaration]
    let order: Int
  }

  private(set) var fontFaces: [[Declaration]] = []
  private var rulesByKey: [String: [Rule]] = [:]
  private var count = 0
  private let session: SVGSession

  init(_ text: String, in session: SVGSession) throws {
    self.session = session
    try add(
      text.withoutComments.replacing("<!--", with: "").replacing("-->", with: "")[...], depth: 0)
  }

  private mutating func add(_ text: Substring, depth: Int) throws {
    guard depth < 10 else {
      throw RenderError(.limit, "its style sheet nests past the limit of 10 levels")
    }
    var rest = text
    while !rest.isEmpty {
      let (start, sign) = rest.take(upTo: "{;")
      let head = start.trimmed
      let block = sign == "{" ? rest.take(upTo: "}").text : ""
      let word = head.dropFirst().prefix { $0.isLetter || $0 == "-" }.lowercased()
      switch head.hasPrefix("@") ? word : nil {
      case "font-face": fontFaces.append(Declaration.all(in: block))
      case "supports", "layer": try add(block, depth: depth + 1)
      case "media": if Self.holds(head.dropFirst(6)) { try add(block, depth: depth + 1) }
      case "import" where head.lowercased().contains("data:"):
        throw Undrawable(what: "an embedded @import", remedy: "put its rules in a <style>").error
      case .some: break
      case nil: try add(Declaration.all(in: block), for: head[...])
      }
    }
  }

  private mutating func add(_ declarations: [Declaration], for selectors: Substring) throws {
    for text in selectors.pieces(between: ",") where !declarations.isEmpty {
      try session.spend(5000)
      let selector = try Selector(text)
      count += 1
      rulesByKey[selector.key, default: []].append(
        Rule(selector: selector, declarations: declarations, order: count))
    }
  }

  /// Whether a query of media holds on a screen with the light appearance, at any size.
  private static func holds(_ queries: Substring) -> Bool {
    let truths: Set = [
      "all", "screen", "only", "and", "(color)", "(preferscolorscheme:light)",
      "(prefersreducedmotion:nopreference)",
    ]
    return queries.pieces(between: ",").contains {
      $0[...].fields.allSatisfy { truths.contains($0.foldedName) }
    }
  }

  /// The declarations for an element, from the weakest up.
  func declarations(for node: SVGNode) throws -> [Declaration] {
    var matching: [Rule] = []
    for key in count == 0 ? [] : Selector.keys(of: node) {
      matching += try (rulesByKey[key] ?? []).filter { try $0.selector.matches(node, session) }
    }
    matching.sort { ($0.selector.specificity, $0.order) < ($1.selector.specificity, $1.order) }
    try session.spend(
      matching.reduce(0) { $1.declarations.reduce($0) { $0 + 500 + 20 * $1.value.utf8.count } })
    let own = node[attribute: "style"].map { Declaration.all(in: $0.withoutComments[...]) } ?? []
    let all = matching.flatMap(\.declarations) + own
    return all.filter { !$0.isImportant } + all.filter(\.isImportant)
  }
}
