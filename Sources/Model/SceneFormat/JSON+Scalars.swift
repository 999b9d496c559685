import CJSON
import ViewTree

extension JSON {
  func number() throws(RenderError) -> Double {
    if kind == .number, let literalNumber { return literalNumber }
    guard let value = literalString.flatMap({ Double($0.trimmed) }), value.isFinite else { throw expected("a number") }
    return value
  }

  func length() throws(RenderError) -> Double {
    let value = try number()
    guard value >= 0 else { throw expected("a number that is not negative") }
    return value
  }

  func positiveNumber() throws(RenderError) -> Double {
    let value = try number()
    guard value > 0 else { throw expected("a number above 0") }
    return value
  }

  func wholeNumber() throws(RenderError) -> Int {
    guard let value = Int(exactly: try number()), value >= 0 else {
      throw expected("a whole number that is not negative")
    }
    return value
  }

  /// Radians, or text that ends in `deg`.
  func angle() throws(RenderError) -> Double {
    guard let text = literalString?.trimmed.lowercased() else { return try number() }
    let units: KeyValuePairs<String, Double> = ["deg": .pi / 180, "°": .pi / 180, "rad": 1, "": 1]
    for (unit, factor) in units where text.hasSuffix(unit) {
      if let value = Double(text.dropLast(unit.count).trimmed), value.isFinite { return value * factor }
    }
    throw expected("an angle: radians, or text such as \"30deg\"")
  }

  func boolean() throws(RenderError) -> Bool {
    if let literalNumber, literalNumber == 0 || literalNumber == 1 { return literalNumber == 1 }
    switch literalString?.foldedName {
    case "true", "yes", "1": return true
    case "false", "no", "0": return false
    default: throw expected("true or false")
    }
  }

  /// A number serves as text, since ids and captions are often typed without their quotes.
  func string() throws(RenderError) -> String {
    if kind == .number, let literalNumber { return literalNumber.compactDescription }
    guard let literalString else { throw expected("text in quotes") }
    return literalString
  }

  func name<Name: CaseIterable & RawRepresentable<String>>() throws(RenderError) -> Name {
    if let exact = literalString.flatMap({ Name(rawValue: $0) }) { return exact }
    return try choice(among: Name.allCases.map { ($0.rawValue, $0) })
  }

  /// Swift's leading dot is allowed.
  func choice<Value>(among choices: [(name: String, member: Value)]) throws(RenderError) -> Value {
    guard let text = literalString else { throw expected("one of " + choices.map(\.name).joined(separator: ", ")) }
    if let exact = choices.first(where: { $0.name == text }) { return exact.member }
    let folded = text.drop { $0 == "." }.foldedName
    guard let match = choices.first(where: { $0.name.foldedName == folded })
    else { throw failure("unknown value \(text.quoted)" + text.suggestion(from: choices.map(\.name))) }
    return match.member
  }

  func options<Set: OptionSet>(among choices: [(name: String, member: Set)]) throws(RenderError) -> Set {
    try oneOrMore { item throws(RenderError) in try item.choice(among: choices) }.reduce([]) { $0.union($1) }
  }

  func list<Element>(of what: String, _ read: (JSON) throws(RenderError) -> Element) throws(RenderError) -> [Element] {
    guard kind == .array else { throw expected("a list of \(what)") }
    return try children.map(read)
  }

  /// A list, where a lone item may stand without its brackets.
  func oneOrMore<Element>(_ read: (JSON) throws(RenderError) -> Element) throws(RenderError) -> [Element] {
    kind == .array ? try children.map(read) : [try read(self)]
  }

  func numbers() throws(RenderError) -> [Double] {
    try list(of: "numbers") { item throws(RenderError) in try item.number() }
  }

  func color() throws(RenderError) -> Color {
    if let color = utf8.flatMap({ Color(hexBytes: $0) }) ?? literalString.flatMap(Color.init) { return color }
    guard kind == .array, count == 3 || count == 4 else {
      let guess = literalString?.nearest(in: Color.named.map(\.key)).map { "; did you mean \($0.quoted)?" } ?? ""
      let forms = "a colour: #rrggbb, rgb(0…255, 0…255, 0…255), a UIColor name or [r, g, b, a]"
      throw failure(expected(forms).diagnostic.message + guess)
    }
    let parts = try numbers()
    if let wrong = parts.first(where: { !(0...1).contains($0) }) {
      let problem = wrong > 1 ? "above 1; divide by 255, or write \"rgb(r, g, b)\"" : "below 0"
      throw failure("expected colour components from 0 to 1, but \(wrong.compactDescription) is \(problem)")
    }
    return Color(red: parts[0], green: parts[1], blue: parts[2], alpha: count == 4 ? parts[3] : 1)
  }

  func path() throws(RenderError) -> Path {
    guard let literalString else { throw expected("SVG path data") }
    do { return try Path(svg: literalString) } catch { throw failure(error.description) }
  }
}
