import ViewTree

/// One selector of CSS. Nothing is hovered, focused or visited in a picture.
struct Selector {
  private enum Test {
    case tag(String)
    case attribute(String, sign: Character?, value: String)
    /// The places `step`·n + `first` among the siblings, counted from 1.
    case place(step: Int, first: Int, fromEnd: Bool, ofType: Bool)
    case anyOf([Selector], isNegated: Bool)
    case root, never
  }

  /// The tests of one element, and how it relates to the element before.
  private var compounds: [(combinator: Unicode.Scalar, tests: [Test])] = [(" ", [])]
  private(set) var specificity = 0
  /// One of `keys(of:)` for each element that it can match.
  private(set) var key = "*"

  private static let longest = 1000
  private static let signs: StaticString = ".#[: >+~\n\t\r"

  static func keys(of node: SVGNode) -> [String] {
    let classes =
      node[attribute: "class"]?.split(whereSeparator: \.isWhitespace).map { "." + $0 } ?? []
    return (["*", node.tag] + classes + [node[attribute: "id"].map { "#" + $0 }].compactMap { $0 })
      .distinct
  }

  init(_ text: String) throws {
    guard text.utf8.count <= Self.longest else {
      throw RenderError(
        .limit, "a selector is longer than the limit of \(Self.longest.grouped) bytes")
    }
    var rest = text[...]
    var sign: Unicode.Scalar? = " "
    while let current = sign {
      let inside = current == "[" ? rest.take(upTo: "]").text : nil
      let word: Substring
      (word, sign) = rest.take(upTo: Self.signs)
      let name = word.filter { $0 != "\\" }
      switch current {
      case ".": add(.attribute("class", sign: "~", value: name), worth: 1000, key: "." + name)
      case "#": add(.attribute("id", sign: "=", value: name), worth: 1_000_000, key: "#" + name)
      case "[": add(Self.attribute(inside ?? ""), worth: 1000)
      case ":": try addPseudoClass(word)
      default:
        if compounds.last?.tests.isEmpty == false {
          (compounds, key) = (compounds + [(" ", [])], "*")
        }
        if ">+~".unicodeScalars.contains(current) {
          compounds[compounds.count - 1].combinator = current
        }
        if !name.isEmpty { add(.tag(name), worth: name == "*" ? 0 : 1, key: name) }
      }
    }
  }

  private mutating func add(_ test: Test, worth: Int, key: String? = nil) {
    compounds[compounds.count - 1].tests.append(test)
    specificity += worth
    self.key = key ?? self.key
  }

  private static func attribute(_ text: Substring) -> Test {
    var value = text
    let (name, equals) = value.take(upTo: "=")
    let sign = name.last.flatMap { "~|^$*".contains($0) ? $0 : nil }
    let bare = name.dropLast(sign == nil ? 0 : 1).trimmed
    return .attribute(
      bare, sign: equals == nil ? nil : sign ?? "=", value: value.fields.first?.unquoted ?? "")
  }

  private mutating func addPseudoClass(_ word: Substring) throws {
    var rest = word
    let name = rest.take(upTo: "(").text.lowercased()
    let argument = rest.take(upTo: ")").text
    switch name {
    case "root": add(.root, worth: 1000)
    case "is", "not", "where":
      let inner = try argument.pieces(between: ",").map(Selector.init)
      let worth = name == "where" ? 0 : inner.map(\.specificity).max() ?? 0
      add(.anyOf(inner, isNegated: name == "not"), worth: worth)
    case "has", "lang":
      throw Undrawable(what: "the selector :\(name)()", remedy: "select by a class").error
    case _ where name.hasSuffix("-child") || name.hasSuffix("-of-type"):
      let (step, first) = name.hasPrefix("nth") ? Self.series(argument) : (0, 1)
      for fromEnd in name.hasPrefix("only") ? [false, true] : [name.contains("last")] {
        add(
          .place(step: step, first: first, fromEnd: fromEnd, ofType: name.hasSuffix("type")),
          worth: 1000)
      }
    default: add(.never, worth: 0)
    }
  }

  /// Reads `2n+1` and its short forms.
  private static func series(_ text: Substring) -> (step: Int, first: Int) {
    let bare = text.lowercased().filter { !$0.isWhitespace }
    let halves = (["odd": "2n+1", "even": "2n"][bare] ?? bare).split(
      separator: "n", omittingEmptySubsequences: false)
    let first = halves.last.flatMap { Int32($0) } ?? 0
    return (
      halves.count == 1 ? 0 : Int(Int32(halves[0]) ?? (halves[0] == "-" ? -1 : 1)), Int(first)
    )
  }

  func matches(_ node: SVGNode, _ session: SVGSession) throws -> Bool {
    try matches(node, upTo: compounds.count - 1, session)
  }

  private func matches(_ node: SVGNode, upTo last: Int, _ session: SVGSession) throws -> Bool {
    guard try compounds[last].tests.allSatisfy({ try Self.passes($0, node, session) }) else {
      return false
    }
    guard last > 0 else { return true }
    let candidates: [SVGNode] =
      switch compounds[last].combinator {
      case ">": Array(node.ancestry.dropFirst().prefix(1))
      case "+": try Self.siblings(before: node, session).suffix(1)
      case "~": try Self.siblings(before: node, session)
      default: Array(node.ancestry.dropFirst())
      }
    try session.spend(50 * candidates.count)
    return try candidates.contains { try matches($0, upTo: last - 1, session) }
  }

  private static func passes(_ test: Test, _ node: SVGNode, _ session: SVGSession) throws -> Bool {
    try session.spend(100 + 10 * node.attributes.count)
    switch test {
    case .tag(let name): return name == "*" || name == node.tag
    case .root: return node.parent == nil
    case .never: return false
    case .anyOf(let selectors, let isNegated):
      return try selectors.contains { try $0.matches(node, session) } != isNegated
    case .place(let step, let first, let fromEnd, let ofType):
      let others = try siblings(before: node, fromEnd: fromEnd, session)
      let distance = others.count { !ofType || $0.tag == node.tag } + 1 - first
      return step == 0 ? distance == 0 : distance % step == 0 && distance / step >= 0
    case .attribute(let name, let sign, let wanted):
      guard let value = node[attribute: name] else { return false }
      try session.spend(30 * value.utf8.count)
      return switch sign {
      case nil: true
      case "~": value.split(whereSeparator: \.isWhitespace).contains(wanted[...])
      case "|": (value + "-").hasPrefix(wanted + "-")
      case "^": value.hasPrefix(wanted)
      case "$": value.hasSuffix(wanted)
      case "*": value.contains(wanted)
      default: value == wanted
      }
    }
  }

  private static func siblings(before node: SVGNode, fromEnd: Bool = false, _ session: SVGSession)
    throws -> [SVGNode]
  {
    let all = node.parent?.children ?? []
    try session.spend(30 * all.count)
    return (fromEnd ? all.reversed() : all).prefix { $0 !== node }.filter { !$0.isText }
  }
}
