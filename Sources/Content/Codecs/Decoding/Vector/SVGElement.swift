import Pixels
import ViewTree

/// What one element of an SVG costs by itself, and what it refers to.
struct SVGElement {
  let name: String
  var own = VectorCost(steps: 2000)
  /// What a style sheet can select it by: `*`, its name, its classes and its id.
  private(set) var selectors: [String]
  /// The ids of the elements that drawing it draws too.
  private(set) var references: [String] = []
  var children: [Int] = []
  /// The most markers that it can have.
  private(set) var vertices = 2.0
  /// The rough length of the outline, which dashes are cut from.
  private(set) var length = 0.0
  /// The mean length of its dashes and gaps.
  private(set) var dash = Double.infinity
  var measures = SVGMeasures()

  private static let sides: Set = ["width", "height", "r", "rx", "ry", "x1", "x2", "y1", "y2"]
  private static let layerMakers: Set = [
    "opacity", "mask", "filter", "clip-path", "mix-blend-mode",
  ]

  init(named name: String) {
    self.name = name
    selectors = ["*", name]
    own.hasText = ["text", "tspan", "tref"].contains(name)
    if name.hasPrefix("fe") {
      own.stepsPerPixel = name == "feMorphology" ? 1000 : 60
      own.layers = 1
    } else if name == "pattern" || name == "mask" {
      addLayer()
    } else if !["g", "stop", "use"].contains(name) {
      own.steps = 15_000
      own.stepsPerPixel = 0.3
    }
  }

  mutating func note(_ attribute: String, _ value: [UInt8]) {
    var text: String { String(decoding: value, as: UTF8.self).trimmed }
    own.steps += 100 * Double(value.count)
    switch attribute {
    case "id": selectors.append("#" + text)
    case "class": selectors += Set(text.split(whereSeparator: \.isWhitespace)).map { "." + $0 }
    case "href": if name != "a", text.hasPrefix("#") { references.append(String(text.dropFirst())) }
    case "d": note(path: text)
    case "points": note(path: "M" + text)
    case _ where Self.sides.contains(attribute):
      length += 4 * text.numbers.map(abs).reduce(0, +)
      measures.note(attribute, text)
    case "numOctaves": own.stepsPerPixel += 100 * (Double(text) ?? 1).clamped(to: 1...1e9)
    case "kernelMatrix": own.stepsPerPixel += 3 * Double(value.count)
    case "style": note(style: value[...])
    default: note(property: attribute, value[...])
    }
  }

  mutating func note(style: ArraySlice<UInt8>) {
    for declaration in style.split(separator: UInt8(ascii: ";")) {
      let name = declaration.prefix { $0 != UInt8(ascii: ":") }
      let property = String(decoding: name, as: UTF8.self).trimmed.lowercased()
      note(property: property, declaration.dropFirst(name.count + 1))
    }
  }

  /// librsvg draws a broken path up to its fault, so that one is taken to be as bad as can be.
  private mutating func note(path data: String) {
    let most = Double(data.utf8.count) / 3
    guard let path = try? Path(svg: data) else {
      vertices += most
      own.steps += most * most
      let side = data.numbers.map(abs).reduce(0, +)
      measures.outline = Size(width: side, height: side)
      return
    }
    let points = path.segments.flatMap(\.points)
    vertices += Double(path.segments.count)
    measures.outline = path.bounds.size
    length += zip(points, points.dropFirst()).reduce(0) { $0 + ($1.1 - $1.0).length }
    // librsvg also has Cairo measure each path, which takes far longer than filling it.
    own.steps += 30 * path.stepsToFill(side: 500)
  }

  private mutating func note(property: String, _ value: ArraySlice<UInt8>) {
    var text: String { String(decoding: value, as: UTF8.self).trimmed }
    measures.note(property, text)
    for link in value.pieces(after: "url(", upTo: ")") {
      let id = link.drop { $0 != UInt8(ascii: "#") }.dropFirst()
      references.append(String(decoding: id.prefix { !"\"' ".utf8.contains($0) }, as: UTF8.self))
    }
    if property == "stroke-dasharray" {
      let lengths = text.numbers.map(abs)
      let period = lengths.reduce(0, +)
      if period > 0 { dash = min(dash, period / Double(lengths.count)) }
    }
    guard Self.layerMakers.contains(property) else { return }
    if !["1", "none", "normal"].contains(text) { addLayer() }
    // Each of CSS's filter functions is a pass.
    if property == "filter" { own.stepsPerPixel += 60 * Double(text.count { $0 == "(" }) }
  }

  private mutating func addLayer() {
    own.stepsPerPixel += 3
    own.layers += 1
  }
}
