import ViewTree

extension Mender {
  /// The properties that decide pixels. A function in any other is of no account.
  private static let painting: Set = [
    "fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "opacity",
    "fill-opacity", "stroke-opacity", "stop-opacity", "flood-opacity", "stroke-width",
    "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin",
    "stroke-miterlimit", "fill-rule", "clip-rule", "clip-path", "mask", "mask-image", "filter",
    "marker", "marker-start", "marker-mid", "marker-end", "mix-blend-mode", "paint-order",
    "display", "visibility", "font", "font-family", "font-size", "font-weight", "font-style",
    "letter-spacing", "text-anchor", "x", "y", "cx", "cy", "r", "rx", "ry", "width", "height",
    "transform-origin", "translate", "rotate", "scale",
  ]
  private static let filters: Set = [
    "blur", "brightness", "contrast", "drop-shadow", "grayscale", "hue-rotate", "invert", "opacity",
    "saturate", "sepia",
  ]

  /// Puts in variables, and turns the functions that librsvg lacks into those that it has.
  func mendValues(of node: SVGNode, variables: Variables) throws {
    let stated = node.attributes.filter { Self.painting.contains($0.name) && $0.value.needsMending }
    guard !stated.isEmpty || node.style.contains(where: \.value.needsMending) else { return }
    for (name, _) in stated { node[attribute: name] = nil }
    let all = stated.map { Declaration(name: $0, value: $1) } + node.style
    var refusals: [String: Undrawable] = [:]
    node.style = []
    for (index, var declaration) in all.enumerated() {
      let name = declaration.name
      refusals[name] = nil
      do {
        guard let value = try mended(declaration, of: node, variables: variables) else { continue }
        declaration.value = value
        if index < stated.count {
          node[attribute: name] = value
        } else {
          node.style.append(declaration)
        }
      } catch is Variables.Undefined {
        try session.spend(20 * all.count)
        node[name] = nil
      } catch let refusal as Undrawable {
        refusals[name] = refusal
      }
    }
    node.refusal = refusals.min { $0.key < $1.key }?.value
  }

  private func mended(_ declaration: Declaration, of node: SVGNode, variables: Variables) throws
    -> String?
  {
    guard declaration.value.needsMending else { return declaration.value }
    let isGeometry = declaration.name == "transform" || declaration.name == "d"
    let isBackground = node.parent == nil && declaration.name.hasPrefix("background")
    guard Self.painting.contains(declaration.name) || isGeometry || isBackground else {
      return declaration.name == "animation" ? "some" : nil
    }
    let value = try variables.substituted(in: declaration.value[...], session)
    if value.hasSuffix("rem"), let length = Quantity(value)?.length(of: 0) { return "\(length)px" }
    return try isGeometry ? value : plain(value[...])
  }

  private func plain(_ value: Substring) throws -> String {
    try value.replacingFunctions { name, arguments in
      if name == "url" {
        return
          "url(\"#\(prefix + (try localID(in: arguments.unquoted)).filter { !"\"\\".contains($0) })\")"
      }
      if name == "light-dark" {
        return try plain((arguments.pieces(between: ",").first ?? "")[...])
      }
      if Self.filters.contains(name) { return "\(name)(\(try plain(arguments)))" }
      if let color = CSSColor.plain(name, arguments) { return color }
      throw Undrawable(
        what: "\(name)(\(arguments))".quoted, remedy: "write a plain colour, length or <clipPath>")
    }
  }

  /// A browser paints the root's background behind all of it.
  func addBackground(to root: SVGNode) {
    guard let color = (root["background-color"] ?? root["background"])?[...].fields.first else {
      return
    }
    // The view box may not fill the picture.
    let box = root.viewBox.map { $0.outset(by: 4 * max($0.width, $0.height)) }
    let sides =
      box.map { [$0.minX, $0.minY, $0.width, $0.height].map(\.description) } ?? [
        "0", "0", "100%", "100%",
      ]
    let rect = SVGNode(
      "rect",
      Array(zip(["x", "y", "width", "height"], sides)) + [("fill", "none"), ("stroke", "none")])
    rect.style = [Declaration(name: "fill", value: color)]
    root.children.insert(rect, at: 0)
  }

  /// The steps of `feDropShadow`, as its specification gives them.
  func primitives(ofDropShadow shadow: SVGNode) -> [SVGNode] {
    let (input, moved) = (session.newName(), session.newName())
    let inputs = [SVGNode("feMergeNode"), SVGNode("feMergeNode", [("in", input)])]
    func own(_ names: String...) -> [(name: String, value: String)] {
      names.compactMap { name in
        (shadow[name] ?? (["dx", "dy", "stdDeviation"].contains(name) ? "2" : nil)).map {
          (name, $0)
        }
      }
    }
    let space = own("color-interpolation-filters")
    let flood = SVGNode("feFlood", own("flood-color", "flood-opacity") + space)
    flood.refusal = shadow.refusal
    return [
      SVGNode("feOffset", own("in") + [("result", input)]),
      SVGNode("feGaussianBlur", own("stdDeviation") + space),
      SVGNode("feOffset", own("dx", "dy") + [("result", moved)]), flood,
      SVGNode("feComposite", [("in2", moved), ("operator", "in")] + space),
      SVGNode("feMerge", own("result", "x", "y", "width", "height") + space, children: inputs),
    ]
  }
}

extension String {
  fileprivate var needsMending: Bool { utf8.contains(UInt8(ascii: "(")) || hasSuffix("rem") }
}
