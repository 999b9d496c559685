/// Reads the pieces of a constraint's text.
struct ConstraintScanner {
  private let text: String
  private var rest: Substring.UnicodeScalarView

  init(_ text: String) {
    self.text = text
    rest = text[...].unicodeScalars
  }

  /// `view.attribute` or `view.guide.attribute`. An id may hold `-`; an attribute may not, or
  /// `a.top-8` would not read. In single quotes, an id cannot be taken for a number.
  mutating func anchor() throws(RenderError) -> Constraint.Anchor {
    skipSpaces()
    let view =
      quotedID()
      ?? take { $0 != "." && !$0.properties.isWhitespace && !"=<>*".unicodeScalars.contains($0) }
    guard !view.isEmpty, skip(".") else {
      throw failure("a view's id and an attribute, as in \"title.leading\",")
    }
    var name = word()
    var guide: Constraint.Guide?
    if skip(".") {
      guide = Constraint.Guide(name: name) ?? Self.guideAliases[name.foldedName]
      guard guide != nil else { throw unknown("guide", name, choices: Constraint.Guide.names) }
      name = word()
    }
    guard let attribute = Constraint.Attribute(name: name) else {
      throw unknown("attribute", name, choices: Constraint.Attribute.names)
    }
    return Constraint.Anchor(view: view, guide: guide, attribute: attribute)
  }

  mutating func relation() throws(RenderError) -> Constraint.Relation {
    if skip("==") || skip("=") { return .equal }
    if skip("<=") || skip("≤") { return .lessThanOrEqual }
    if skip(">=") || skip("≥") { return .greaterThanOrEqual }
    throw failure("==, <= or >=")
  }

  mutating func sign() -> Double? { skip("+") ? 1 : skip("-") || skip("−") ? -1 : nil }

  /// Numbers and at most one anchor, joined by `*` and `/`.
  mutating func term() throws(RenderError) -> (factor: Double, anchor: Constraint.Anchor?) {
    var factor: Double = 1
    var found: Constraint.Anchor?
    repeat {
      if let value = number() {
        factor *= value
      } else if found == nil {
        found = try anchor()
      } else {
        throw failure("a number")
      }
      while skip("/") {
        guard let divisor = number(), divisor != 0 else { throw failure("a divisor other than 0") }
        factor /= divisor
      }
    } while skip("*") || skip("×")
    return (factor, found)
  }

  mutating func priorityAndEnd() throws(RenderError) -> Double {
    var priority = Constraint.required
    if skip("@") {
      guard let value = number(), value > 0, value <= Constraint.required else {
        throw failure("a priority from 1 to 1000")
      }
      priority = value
    }
    skipSpaces()
    guard rest.isEmpty else { throw failure("+, -, *, @ or the end") }
    return priority
  }

  func failure(_ expected: String) -> RenderError {
    let position = text.unicodeScalars.count - rest.count + 1
    return RenderError(.scene, "expected \(expected) at character \(position) of \(text.quoted)")
  }

  private static let guideAliases: [String: Constraint.Guide] = [
    "safearealayoutguide": .safeArea, "layoutmarginsguide": .margins, "layoutmargins": .margins,
    "contentlayoutguide": .content,
  ]

  private func unknown(_ kind: String, _ name: String, choices: [String]) -> RenderError {
    RenderError(
      .scene, "unknown \(kind) \(name.quoted) in \(text.quoted)" + name.suggestion(from: choices))
  }

  /// Leaves the text as it is where digits only begin an id, as in `2nd.top`.
  private mutating func number() -> Double? {
    let start = rest
    let sign = sign() ?? 1
    skipSpaces()
    var digits = take { ("0"..."9").contains($0) || $0 == "." }
    if !digits.isEmpty, rest.first == "e" || rest.first == "E" {
      digits += String(rest.removeFirst())
      if rest.first == "-" || rest.first == "+" { digits += String(rest.removeFirst()) }
      digits += take { ("0"..."9").contains($0) }
    }
    if let value = Double(digits), value.isFinite, rest.first?.properties.isAlphabetic != true {
      return sign * value
    }
    rest = start
    return nil
  }

  private mutating func quotedID() -> String? {
    let start = rest
    if skip("'"), case let id = take(while: { $0 != "'" }), skip("'"), rest.first == "." {
      return id
    }
    rest = start
    return nil
  }

  private mutating func word() -> String { take { $0.properties.isAlphabetic || $0 == "_" } }

  private mutating func take(while belongs: (Unicode.Scalar) -> Bool) -> String {
    let taken = rest.prefix(while: belongs)
    rest = rest[taken.endIndex...]
    return String(taken)
  }

  private mutating func skip(_ token: String) -> Bool {
    skipSpaces()
    guard rest.starts(with: token.unicodeScalars) else { return false }
    rest = rest.dropFirst(token.unicodeScalars.count)
    return true
  }

  private mutating func skipSpaces() { rest = rest.drop { $0.properties.isWhitespace } }
}
