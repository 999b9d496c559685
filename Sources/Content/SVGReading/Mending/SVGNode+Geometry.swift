import ViewTree

extension SVGNode {
  var viewBox: Rect? {
    guard let all = self[attribute: "viewBox"]?.numbers, all.count == 4, min(all[2], all[3]) > 0
    else { return nil }
    return Rect(x: all[0], y: all[1], width: all[2], height: all[3])
  }

  /// The size that percentages inside an `svg` refer to.
  var innerSize: Size {
    viewBox?.size
      ?? Size(width: length("width") ?? viewport.width, height: length("height") ?? viewport.height)
  }

  /// The size that its own percentages refer to. Browsers give 300 × 150 to a file that states none.
  var viewport: Size {
    ancestry.dropFirst().first { $0.tag == "svg" || $0.viewBox != nil }?.innerSize
      ?? Size(width: 300, height: 150)
  }

  func length(_ name: String) -> Double? {
    guard let quantity = Quantity(self[name]) else { return nil }
    let whole = quantity.unit == "%" ? viewport : .zero
    if name == "r" {
      return quantity.length(of: Point(x: whole.width, y: whole.height).length / 2.0.squareRoot())
    }
    return quantity.length(of: name.contains("x") || name == "width" ? whole.width : whole.height)
  }

  /// The outline of a shape. Nil for any other element.
  var outline: Path? {
    func point(_ x: String, _ y: String) -> Point { Point(x: length(x) ?? 0, y: length(y) ?? 0) }
    let radii = Point(x: length("rx") ?? length("ry") ?? 0, y: length("ry") ?? length("rx") ?? 0)
    switch tag {
    case "path": return try? Path(svg: self[attribute: "d"] ?? "")
    case "polyline", "polygon":
      return try? Path(svg: "M" + (self[attribute: "points"] ?? "") + (tag == "polygon" ? "Z" : ""))
    case "line": return Path(segments: [.move(point("x1", "y1")), .line(point("x2", "y2"))])
    case "circle", "ellipse":
      let reach = tag == "circle" ? point("r", "r") : radii
      return Path(
        ovalIn: Rect(origin: point("cx", "cy"), size: .zero).outset(x: reach.x, y: reach.y))
    case "rect", "image":
      let size = Size(width: length("width") ?? 0, height: length("height") ?? 0)
      return Path(roundedRect: Rect(origin: point("x", "y"), size: size), cornerRadius: radii.x)
    default: return nil
    }
  }

  /// The factor by which an `svg` enlarges what it holds.
  var viewBoxZoom: Affine {
    guard tag == "svg", let box = viewBox else { return .identity }
    func zoom(_ name: String, _ inner: Double) -> Double? {
      parent == nil && self[name]?.hasSuffix("%") == true ? nil : length(name).map { $0 / inner }
    }
    let all = [zoom("width", box.width), zoom("height", box.height)].compactMap { $0 }
    let isStretched = all.count == 2 && self[attribute: "preserveAspectRatio"] == "none"
    return isStretched ? Affine(a: all[0], d: all[1]) : Affine(scale: all.min() ?? 1)
  }
}
