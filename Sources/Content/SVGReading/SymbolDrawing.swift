import FileAccess
import Typesetting
import ViewTree
import WorkerThreads

/// The outlines of a symbol beside text of `SystemSymbol.pointSize`.
package struct SymbolDrawing {
  private struct Layer {
    var path: Path
    let isEvenOdd: Bool
    /// Whether it cuts its shape out of the layers before it.
    let erases: Bool
  }

  private var layers: [Layer]
  private var size = Size.zero
  private var boldening = 0.0

  /// The room that iOS leaves around a symbol's ink.
  private static let padding = Point(x: 1.4, y: 1)

  /// The likeness of one of the system's symbols.
  package init(_ symbol: SystemSymbol, limits: Limits, budget: Budget) throws(RenderError) {
    let file = try FileBytes(contentsOf: iconPath(named: symbol.icon))
    let source = try SVGSource(file, in: SVGSession(limits: limits, budget: budget))
    layers = Self.layers(in: source.root, erasing: [])
    size = symbol.size
    // The icons' lines are thinner than those of the system font.
    boldening = 0.3
    let room = Rect(size: size).outset(x: -Self.padding.x, y: -Self.padding.y)
    let place = ContentMode.scaleAspectFit.place(ink.size, in: room.size)
    move(by: Affine(from: ink, to: Rect(origin: place.origin + room.origin, size: place.size)))
  }

  /// The regular symbol of a template from a `.symbolset`, in which text has 100 points.
  package init(template file: FileBytes, limits: Limits, budget: Budget) throws(RenderError) {
    let source = try SVGSource(file, in: SVGSession(limits: limits, budget: budget))
    let scales = [("Regular-M", 1), ("Regular-S", 1.28), ("Regular-L", 0.77)]
    guard let (name, factor) = scales.first(where: { source.elementsByID[$0.0] != nil }),
      let group = source.elementsByID[name]
    else { throw RenderError(.asset, "expected a symbol template, with a group \"Regular-M\"") }
    let rules = source.styleSheet.split(separator: "}").filter {
      $0.firstRange(of: "clear-behind:true") != nil
    }
    let erasers = rules.map { String($0.prefix { $0 != "{" }.trimmed.dropFirst()) }
    layers = Self.layers(in: group, erasing: Set(erasers.filter { $0.hasPrefix("monochrome") }))
    guard !layers.isEmpty else { throw RenderError(.asset, "the symbol has no outline") }
    // Each of them nests the layers before it.
    guard layers.count(where: \.erases) <= 32 else {
      throw RenderError(.limit, "the symbol has more erasing layers than the limit of 32")
    }
    move(by: Affine(scale: factor * SystemSymbol.pointSize / 100))
    let box = ink.outset(x: Self.padding.x, y: Self.padding.y)
    size = Size(width: box.width.rounded(places: 2), height: box.height.rounded(places: 2))
    move(by: Affine(translation: -box.origin))
  }

  /// An SVG in black, with one unit to the point.
  package var svg: [UInt8] {
    var nodes: [SVGNode] = []
    let sides = [
      ("width", size.width.compactDescription), ("height", size.height.compactDescription),
    ]
    for (index, layer) in layers.enumerated() {
      let shape = SVGNode(
        "path", [("d", layer.path.svg), ("fill-rule", layer.isEvenOdd ? "evenodd" : "nonzero")])
      guard layer.erases else {
        nodes.append(shape)
        continue
      }
      let mask = SVGNode(
        "mask", [("id", "m\(index)")],
        children: [SVGNode("rect", sides + [("fill", "white")]), shape])
      nodes = [mask, SVGNode("g", [("mask", "url(#m\(index))")], children: nodes)]
    }
    // Cairo's round joins differ between its versions.
    let pen = [
      ("stroke", "black"), ("stroke-width", boldening.compactDescription),
      ("stroke-linejoin", "bevel"),
    ]
    var xml: [UInt8] = []
    SVGNode("svg", [("xmlns", "http://www.w3.org/2000/svg")] + sides + pen, children: nodes).write(
      to: &xml)
    return xml
  }

  private static func layers(in group: SVGNode, erasing classes: Set<String>) -> [Layer] {
    var layers: [Layer] = []
    var open = [
      (
        node: group,
        map: group.ancestry.dropFirst().reduce(Affine.identity) { $0.then($1.ownTransform) }
      )
    ]
    while let (node, outer) = open.popLast() {
      let map = node.ownTransform.then(outer)
      if node.tag != "defs" { open += node.children.reversed().map { ($0, map) } }
      guard let path = node.outline?.applying(map), !path.segments.isEmpty else { continue }
      let own = (node[attribute: "class"] ?? "").split(separator: " ").map(String.init)
      layers.append(
        Layer(
          path: path, isEvenOdd: node.inherited("fill-rule") == "evenodd",
          erases: !classes.isDisjoint(with: own)))
    }
    return layers
  }

  private mutating func move(by map: Affine) {
    for index in layers.indices { layers[index].path = layers[index].path.applying(map) }
  }

  /// The box around points along the outlines, since control points may lie far outside them.
  private var ink: Rect {
    var points: [Point] = []
    for segment in layers.filter({ !$0.erases }).flatMap(\.path.segments) {
      guard case .curve(let first, let second, let end) = segment, let start = points.last else {
        points += segment.points
        continue
      }
      points += (1...8).map { step in
        let (t, s) = (Double(step) / 8, 1 - Double(step) / 8)
        let (near, far) = (start * s + first * (3 * t), second * (3 * s) + end * t)
        return near * (s * s) + far * (t * t)
      }
    }
    return Rect(around: points)
  }
}

extension SVGNode {
  fileprivate var ownTransform: Affine {
    self["transform"].flatMap { try? Affine(transform: $0, in: .zero) } ?? .identity
  }
}
