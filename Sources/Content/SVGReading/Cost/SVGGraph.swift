import Codecs
import Glibc
import ViewTree

/// An SVG's elements, each with those that drawing it draws: its children, and all that it refers
/// to. A small file can draw a great deal that way.
struct SVGGraph {
  private var elements: [SVGElement] = []
  private var indicesByID: [Verbatim: Int] = [:]

  static let deepest = 100
  static let tooDeep = RenderError(
    .limit, "its elements nest, or refer to each other, past the limit of \(deepest) levels")

  /// These elements are drawn only where they are referred to.
  static let definitions: Set = [
    "defs", "symbol", "mask", "clipPath", "pattern", "marker", "filter", "metadata",
    "linearGradient", "radialGradient",
  ]

  init(_ root: SVGNode) { add(root, to: nil) }

  private mutating func add(_ node: SVGNode, to parent: Int?) {
    let index = elements.count
    elements.append(SVGElement(node))
    if let id = node[attribute: "id"]?.verbatim, indicesByID[id] == nil { indicesByID[id] = index }
    if let parent, !Self.definitions.contains(node.tag), node["display"] != "none" {
      elements[parent].children.append(index)
    }
    for child in node.children where !child.isText { add(child, to: index) }
  }

  private func name(at index: Int) -> String { elements[index].name }

  /// Throws if anything that shows cannot be drawn.
  func totalCost() throws(RenderError) -> VectorCost {
    var known = [Total?](repeating: nil, count: elements.count)
    guard let finestDash = elements.map(\.dash).min() else { return VectorCost() }
    let viewport = elements.filter { $0.name == "svg" || $0.name == "symbol" }.map(
      \.measures.viewportSide)
    let widestStroke = elements.compactMap { $0.measures.length("stroke-width", of: viewport[0]) }
    let bounds = Bounds(viewport: viewport.max() ?? 0, strokeWidth: widestStroke.reduce(1, max))
    var whole = try total(of: 0, depth: 1, within: bounds, known: &known)
    let root = elements[0].measures
    let hasSize = root.length("width", of: 0) ?? 0 > 0 && root.length("height", of: 0) ?? 0 > 0
    let tiles = whole.areas.tiles * (hasSize ? root.viewBoxGrowth(in: 0, usedBy: nil) : 1)
    (whole.cost.tileArea, whole.cost.largestTileArea) = (tiles.sum, tiles.most)
    // Dashes are inherited, so any outline may have the finest.
    if finestDash.isFinite { whole.cost.steps += 1500 * whole.length / finestDash }
    return whole.cost
  }

  private struct Total {
    var cost: VectorCost
    var height = 1
    var vertices, length: Double
    var areas = SVGAreas()
    /// The element's measures, with those that a pattern inherits.
    var measures: SVGMeasures
  }

  /// The most that values can be which an element has from its surroundings.
  private struct Bounds {
    let viewport, strokeWidth: Double
  }

  private static let shapes: Set = [
    "rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "text", "tspan",
  ]

  /// The areas of an element, given the totals of all that it draws.
  private func areas(
    of element: SVGElement, parts: [(index: Int, total: Total)], within bounds: Bounds
  )
    -> SVGAreas
  {
    var areas = SVGAreas()
    if Self.shapes.contains(element.name) {
      areas.growth = SVGAreas.Tally(sum: 1, most: 1)
      areas.boxes = areas.growth * element.measures.boxArea(in: bounds.viewport)
    }
    let isPattern = element.name == "pattern"
    for (index, part) in parts where isPattern || name(at: index) != "pattern" {
      let user = element.name == "use" ? element.measures : nil
      let growth = part.measures.viewBoxGrowth(in: bounds.viewport, usedBy: user)
      switch name(at: index) {
      case "svg", "symbol": areas += part.areas * growth
      case "marker":
        areas.tiles = areas.tiles + part.areas.tiles * (growth * pow(bounds.strokeWidth, 2))
      case "mask", "clipPath", "filter": areas.tiles = areas.tiles + part.areas.tiles
      default: areas += part.areas
      }
    }
    // A pattern paints the element's own shape and all those inside it.
    for (index, part) in parts where !isPattern && name(at: index) == "pattern" {
      let (area, growth) = part.measures.tile(on: areas, in: bounds.viewport)
      areas.tiles = areas.tiles + area + part.areas.tiles * growth
    }
    return isPattern ? areas : areas * pow(element.measures.stretch, 2)
  }

  /// A cycle passes the limit of depth too.
  private func total(of index: Int, depth: Int, within bounds: Bounds, known: inout [Total?])
    throws(RenderError) -> Total
  {
    guard depth + (known[index]?.height ?? 1) - 1 <= Self.deepest else { throw Self.tooDeep }
    if let total = known[index] { return total }
    let element = elements[index]
    if let refusal = element.refusal { throw refusal.error }
    var sum = Total(
      cost: element.own, vertices: element.vertices, length: element.length,
      measures: element.measures)
    var parts: [(index: Int, total: Total)] = []
    let referred = element.references.compactMap { indicesByID[$0.verbatim] }
    for next in element.children + referred.filter({ !isMarker($0) }) + referred.filter(isMarker) {
      let part = try total(of: next, depth: depth + 1, within: bounds, known: &known)
      parts.append((next, part))
      if element.name == "pattern", name(at: next) == "pattern" {
        sum.measures.inherit(from: part.measures)
      }
      let uses = isMarker(next) ? sum.vertices : 1
      sum.cost.steps += uses * part.cost.steps
      sum.cost.stepsPerPixel += uses * part.cost.stepsPerPixel
      sum.length += uses * part.length
      sum.cost.hasText = sum.cost.hasText || part.cost.hasText
      // A filter keeps the result of each of its primitives.
      sum.cost.layers =
        element.name == "filter"
        ? sum.cost.layers + part.cost.layers
        : max(sum.cost.layers, element.own.layers + part.cost.layers)
      sum.height = max(sum.height, part.height + 1)
      if !isMarker(next) { sum.vertices += part.vertices }
    }
    sum.areas = areas(of: element, parts: parts, within: bounds)
    known[index] = sum
    return sum
  }

  private func isMarker(_ index: Int) -> Bool { elements[index].name == "marker" }
}
