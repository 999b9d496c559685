import ViewTree

extension Affine {
  /// Reads a `transform` property or attribute. Percentages are parts of `box`.
  init(transform text: String, in box: Size) throws {
    var map = Affine.identity
    _ = try text[...].replacingFunctions { name, arguments in
      let fields = arguments.fields.map(Quantity.init)
      // In an attribute, a sign alone may part two numbers.
      let values =
        fields.contains { $0 == nil } ? arguments.numbers.map { Quantity("\($0)") } : fields
      guard let step = Affine(function: name, values.compactMap { $0 }, in: box),
        !arguments.contains("(")
      else { throw Undrawable(what: "the transform \("\(name)(\(arguments))".quoted)") }
      map = step.then(map)
      return ""
    }
    self = map
  }

  /// Without perspective, a turn in depth only narrows, and a move in depth does nothing.
  private init?(function name: String, _ values: [Quantity], in box: Size) {
    func value(_ index: Int, of whole: Double = 1) -> Double? {
      values.dropFirst(index).first?.length(of: whole)
    }
    func turn(_ index: Int) -> Point {
      Point(angle: (values.dropFirst(index).first?.degrees ?? 0) * .pi / 180)
    }
    func slope(_ index: Int) -> Double { turn(index).y / turn(index).x }
    let factor = value(0) ?? 1
    switch name {
    case "matrix" where values.count == 6:
      let all = values.map(\.number)
      self.init(a: all[0], b: all[1], c: all[2], d: all[3], tx: all[4], ty: all[5])
    case "translate", "translate3d", "translatex":
      self.init(tx: value(0, of: box.width) ?? 0, ty: value(1, of: box.height) ?? 0)
    case "translatey": self.init(ty: value(0, of: box.height) ?? 0)
    case "translatez", "scalez": self.init()
    case "scale", "scale3d": self.init(a: factor, d: value(1) ?? factor)
    case "scalex": self.init(a: factor)
    case "scaley": self.init(d: factor)
    case "rotate", "rotatez":
      let (x, center) = (turn(0), Point(x: value(1) ?? 0, y: value(2) ?? 0))
      self = Affine(a: x.x, b: x.y, c: -x.y, d: x.x).about(center)
    case "rotatex": self.init(d: turn(0).x)
    case "rotatey": self.init(a: turn(0).x)
    case "skew", "skewx": self.init(b: slope(1), c: slope(0))
    case "skewy": self.init(b: slope(0))
    default: return nil
    }
  }

  func about(_ origin: Point) -> Affine {
    Affine(translation: -origin).then(self).translated(by: origin)
  }

  var attribute: String { "matrix(\(a) \(b) \(c) \(d) \(tx) \(ty))" }
}

extension Rect {
  /// The point that a `transform-origin` names.
  func point(atOrigin text: String) -> Point {
    var words = Array((text.lowercased()[...].fields + ["center", "center"]).prefix(2))
    if ["top", "bottom"].contains(words[0]) || ["left", "right"].contains(words[1]) {
      words.reverse()
    }
    let keywords = ["left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"]
    let (x, y) = (
      Quantity(keywords[words[0]] ?? words[0]), Quantity(keywords[words[1]] ?? words[1])
    )
    return origin + Point(x: x?.length(of: width) ?? 0, y: y?.length(of: height) ?? 0)
  }
}
