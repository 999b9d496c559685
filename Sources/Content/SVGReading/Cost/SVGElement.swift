import Codecs
import Pixels
import ViewTree

/// What one element of an SVG costs by itself, and what it refers to.
struct SVGElement {
  let name: String
  var own = VectorCost(steps: 2000)
  let refusal: Undrawable?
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

  init(_ node: SVGNode) {
    name = node.tag
    refusal = node.refusal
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
    own.steps += node.imageSteps
    if let link = node.link, link.hasPrefix("#") { references.append(String(link.dropFirst())) }
    for (attribute, value) in node.attributes where attribute != "href" {
      note(attribute.withoutPrefix, value)
    }
    for declaration in node.style { note(declaration.name, declaration.value) }
    if own.hasText { addText(count: node.children.reduce(0) { $0 + $1.text.utf8.count }) }
  }

  private mutating func addText(count: Int) {
    // The letters of a span are filled as one path, whose time grows faster than its length.
    own.steps += 100_000 + Double(count) * (30_000 + 5 * Double(count))
    let size = measures.length("font-size", of: 100) ?? 100
    measures.outline = Size(width: size * Double(count), height: 2 * size)
  }

  private mutating func note(_ attribute: String, _ value: String) {
    var text: String { value.trimmed }
    own.steps += 100 * Double(value.utf8.count)
    switch attribute {
    case "d": note(path: text)
    case "points": note(path: "M" + text)
    case _ where Self.sides.contains(attribute):
      length += 4 * text.numbers.map(abs).reduce(0, +)
      measures.note(attribute, text)
    case "numOctaves": own.stepsPerPixel += 100 * (Double(text) ?? 1).clamped(to: 1...1e9)
    case "kernelMatrix": own.stepsPerPixel += 3 * Double(value.utf8.count)
    default: note(property: attribute, value)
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

  private mutating func note(property: String, _ value: String) {
    var text: String { value.trimmed }
    measures.note(property, text)
    _ = value[...].replacingFunctions { name, link in
      if name == "url" { references.append(String(link.unquoted.dropFirst())) }
      return ""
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
