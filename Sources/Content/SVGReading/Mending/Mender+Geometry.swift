import ViewTree

extension Mender {
  /// Makes one matrix of what CSS says about a transform and its origin.
  func mendTransform(of node: SVGNode) throws {
    let parts = ["translate", "rotate", "scale"].compactMap { name in
      node.style.last { $0.name == name && $0.value != "none" }.map { "\(name)(\($0.value))" }
    }
    let text = parts.joined() + (node["transform"] ?? "")
    let isRoot = node.parent == nil
    let isStyled = !parts.isEmpty || node.style.contains { $0.name == "transform" }
    let kind = node["transform-box"] ?? "view-box"
    guard !text.isEmpty,
      isRoot || isStyled || text == "none" || node["transform-origin"] != nil || kind != "view-box"
    else { return }

    var box = isRoot ? node.viewBox ?? Rect(size: node.innerSize) : Rect(size: node.viewport)
    if kind != "view-box", !isRoot {
      let isStroked =
        ["stroke-box", "border-box"].contains(kind) && node.inherited("stroke") ?? "none" != "none"
      let width = isStroked ? Quantity(node.inherited("stroke-width"))?.length(of: 0) ?? 1 : 0
      box = Rect(around: try points(of: node, depth: 0)).outset(by: width / 2)
    }
    let origin = box.point(atOrigin: node["transform-origin"] ?? (isRoot ? "center" : "0 0"))
    let matrix = try Affine(transform: text, in: box.size).about(origin).attribute
    // librsvg turns the root about its corner, so a group takes the root's transform.
    node["transform"] = isRoot ? nil : matrix
    if isRoot { node.children = [SVGNode("g", [("transform", matrix)], children: node.children)] }
  }

  /// Points that span an element's bounding box.
  private func points(of node: SVGNode, depth: Int) throws -> [Point] {
    guard depth < SVGGraph.deepest else { throw SVGGraph.tooDeep }
    if let outline = try outline(of: node) {
      return Rect(around: MeasuredPath(outline).points).corners
    }
    guard node.tag != "text" else {
      throw Undrawable(
        what: "text that turns about its own box (transform-box)", remedy: Undrawable.outlineText)
    }
    let target = node.link.flatMap { source.elementsByID[String($0.dropFirst(1 + prefix.count))] }
    let shift =
      node.tag == "use" ? Point(x: node.length("x") ?? 0, y: node.length("y") ?? 0) : .zero
    let parts = (target.map { [$0] } ?? node.children).filter {
      !SVGGraph.definitions.contains($0.tag) && $0["display"] != "none"
    }
    let all = try parts.flatMap { part in
      let map = try Affine(transform: part["transform"] ?? "", in: .zero).translated(by: shift)
      return try points(of: part, depth: depth + 1).map { map.apply(to: $0) }
    }
    return all.isEmpty ? [] : Rect(around: all).corners
  }

  private func outline(of node: SVGNode) throws -> Path? {
    try session.spend(node.attributes.reduce(20_000) { $0 + 500 * $1.value.utf8.count })
    return node.outline
  }

  /// Applies `pathLength` and `non-scaling-stroke` to the lengths of a stroke.
  func mendStroke(of node: SVGNode) throws {
    if let path = node.style.last(where: { $0.name == "d" })?.value {
      node["d"] = path[...].replacingFunctions { $1.unquoted }
    }
    let stated = Quantity(node[attribute: "pathLength"]?.trimmed)?.number ?? 0
    let isFixed = node["vector-effect"] == "non-scaling-stroke"
    guard stated > 0 || isFixed, node.inherited("stroke") ?? "none" != "none",
      let outline = try outline(of: node)
    else { return }
    func scale(_ name: String, orElse initial: String, by factor: Double) {
      let lengths = (node.inherited(name) ?? initial)[...].fields.compactMap {
        Quantity($0)?.length(of: node.viewport.width)
      }
      if !lengths.isEmpty { node[name] = lengths.map { "\($0 * factor)" }.joined(separator: " ") }
    }
    let zoom = try isFixed ? zoom(of: node) : 1
    if isFixed { scale("stroke-width", orElse: "1", by: 1 / zoom) }
    let factor = stated > 0 ? MeasuredPath(outline).length / stated : 1 / zoom
    for name in ["stroke-dasharray", "stroke-dashoffset"] { scale(name, orElse: "", by: factor) }
  }

  /// The file's own pixels that one unit of an element takes.
  private func zoom(of node: SVGNode) throws -> Double {
    let map = try node.ancestry.reduce(Affine.identity) { map, each in
      try session.spend(5000 + 100 * (each["transform"]?.utf8.count ?? 0))
      return map.then(each.viewBoxZoom).then(
        try Affine(transform: each["transform"] ?? "", in: .zero))
    }
    let stretch = map.stretch
    guard abs(stretch.width - stretch.height) <= 0.05 * stretch.width else {
      throw Undrawable(
        what: "a non-scaling-stroke that is stretched one way",
        remedy: "convert the stroke to an outline")
    }
    return max(1e-9, (stretch.width + stretch.height) / 2)
  }
}
