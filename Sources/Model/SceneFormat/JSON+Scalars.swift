import CJSON
import ViewTree

extension JSON {
  @inline(__always)
  func number() throws(RenderError) -> Double {
    if kind == .number, let literalNumber { return literalNumber }
    return try quotedNumber()
  }

  private func quotedNumber() throws(RenderError) -> Double {
    guard let value = literalString.flatMap({ Double($0.trimmed) }), value.isFinite else {
      throw expected("a number")
    }
    return value
  }

  /// Radians, or text that ends in `deg`.
  func angle() throws(RenderError) -> Double {
    guard let text = literalString?.trimmed.lowercased() else { return try number() }
    let units: KeyValuePairs<String, Double> = ["deg": .pi / 180, "°": .pi / 180, "rad": 1, "": 1]
    for (unit, factor) in units where text.hasSuffix(unit) {
      if let value = Double(text.dropLast(unit.count).trimmed), value.isFinite {
        return value * factor
      }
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

  /// The position of the value among some names. Swift's leading dot is allowed.
  func choice(among names: [String]) throws(RenderError) -> Int {
    guard let text = literalString else {
      throw expected("one of " + names.joined(separator: ", "))
    }
    if let exact = names.firstIndex(of: text) { return exact }
    let folded = text.drop { $0 == "." }.foldedName
    guard let match = names.firstIndex(where: { $0.foldedName == folded }) else {
      throw failure("unknown value \(text.quoted)" + text.suggestion(from: names))
    }
    return match
  }

  func color() throws(RenderError) -> Color {
    guard kind == .object else { return try plainColor() }
    guard let light = member("light"), let dark = member("dark"), count == 2 else {
      throw failure("expected a colour, or an object with just \"light\" and \"dark\"")
    }
    return try Color(light: light.plainColor(), dark: dark.plainColor())
  }

  private func plainColor() throws(RenderError) -> Color {
    if let color = literalString.flatMap(Color.init) { return color }
    guard kind == .array, count == 3 || count == 4 else {
      let guess =
        literalString?.nearest(in: Color.named.map(\.name)).map { "; did you mean \($0.quoted)?" }
        ?? ""
      let forms =
        "a colour: #rrggbb, rgb(0…255, 0…255, 0…255), color(display-p3 0…1 0…1 0…1), "
        + "a UIColor name or [r, g, b, a]"
      throw failure(expected(forms).diagnostic.message + guess)
    }
    let parts = try children.map { item throws(RenderError) in try item.number() }
    let color = Color(
      red: parts[0], green: parts[1], blue: parts[2], alpha: count == 4 ? parts[3] : 1)
    if let fault = color.rangeFault { throw failure(fault) }
    return color
  }

  func path(stoppingPast limit: Int) throws(RenderError) -> Path {
    guard let literalString else { throw expected("SVG path data") }
    do {
      return try Path(svg: literalString, stoppingPast: limit)
    } catch {
      throw failure(error.description)
    }
  }
}
