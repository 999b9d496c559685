extension Shape {
  /// The keys of an item of `drawing`.
  package static let table = Table(
    blank: Shape(path: Path()),
    [pathRow.written { !$0.hasView || !$0.path.segments.isEmpty }]
      + rows("fill", "stroke", "dash", "dashPhase")
      + [Property("view", \.view, .optional(.view), "A view that is drawn here, cut to the path")],
    rule: { shape in
      guard shape.view?.layout == nil else {
        return .error("a view in a drawing is not laid out; give it a frame", at: "view")
      }
      guard shape.fill == nil, shape.stroke == nil, !shape.hasView, !shape.hasGradient else {
        return nil
      }
      return .warning("the shape has no fill and no stroke, so it draws nothing")
    })

  /// The keys of `shape`, which has the names and the black fill of `CAShapeLayer`.
  package static let layerTable = Table(
    blank: Shape(path: Path(), fill: .black),
    [pathRow.required(noPath)]
      + rows("fillColor", "strokeColor", "lineDashPattern", "lineDashPhase"))

  fileprivate static let noPath = "expected \"path\", with SVG path data"
  private static var pathRow: Property<Shape> { Property("path", \.path, .path, "SVG path data") }

  private static func rows(_ fill: String, _ stroke: String, _ dash: String, _ phase: String)
    -> [Property<Shape>]
  {
    [
      Property(fill, \.fill, .paint, "The colour of the inside"),
      Property("fillRule", \.fillRule, .name, "Which parts of a path with crossings are inside"),
      Property(stroke, \.stroke, .paint, "The colour of the line"),
      Property(
        "fillGradient", \.fillGradient, gradient,
        "What paints the inside, in the path's coordinates"),
      Property(
        "strokeGradient", \.strokeGradient, gradient,
        "What paints the line, in the path's coordinates"),
      Property("lineWidth", \.lineWidth, .length, "The width of the line"),
      Property("lineCap", \.lineCap, .name, "The shape of the line's ends"),
      Property("lineJoin", \.lineJoin, .name, "The shape of the line's corners"),
      Property("miterLimit", \.miterLimit, .length, "The longest mitre, in line widths"),
      Property(dash, \.dash, .list(.length), "Lengths of dashes and gaps in turn"),
      Property(phase, \.dashPhase, .number, "How far into the dashes the line starts"),
      Property("strokeStart", \.strokeStart, .fraction, "Where along the path the line starts"),
      Property("strokeEnd", \.strokeEnd, .fraction, "Where along the path the line ends"),
      Property(
        "trims", \.trims, .list(.object(Trim.table)),
        "The parts that are kept of the fill and the line"),
      Property("antialias", \.isAntialiased, .boolean, "Whether the edges are smooth"),
      Property("blendMode", \.blendMode, modes, "How it meets the shapes before it; clear erases")
        .reading(readBlendMode),
    ]
  }

  private static var gradient: Form<Gradient?> { .optional(.object(Gradient.table)) }
  private static let clear = "clear"
  private static let modes = Form.blendMode(adding: [(clear, .destinationOut)])

  /// Core Graphics' `clear` erases wholly, whatever the colour.
  private static func readBlendMode(_ shape: inout Shape, _ source: any ValueSource)
    throws(RenderError)
  {
    shape.blendMode = try modes.read(source)
    guard source.literalString?.foldedName.hasSuffix(clear) == true else { return }
    shape.fill = shape.fill.map { _ in .black }
    shape.stroke = shape.stroke.map { _ in .black }
  }
}

extension Shape.Trim {
  fileprivate static let table = Table(
    blank: Self(),
    [
      Property("start", \.start, .fraction, "One end, as a fraction of the length"),
      Property("end", \.end, .fraction, "The other end"),
      Property(
        "offset", \.offset, .number, "How far both are moved on and round, in whole lengths"),
      Property("perSubpath", \.isPerSubpath, .boolean, "Whether each subpath is trimmed by itself"),
      Property(
        "shareStart", \.shareStart, .fraction, "Where this path starts on a line that shapes share"),
      Property("shareEnd", \.shareEnd, .fraction, "Where it ends on that line"),
    ])
}

extension View {
  /// What a change to `fillColor` or `strokeColor` reaches: that paint of every shape in the view.
  package static func paintField(named key: String) -> Field<View>? {
    guard let name = ["fillColor", "strokeColor"].first(where: { $0.foldedName == key.foldedName })
    else { return nil }
    return Field(isText: false) { view, source throws(RenderError) in
      guard view.repaint(name, with: try source.color()) else {
        throw source.failure("the view holds no shape that has a \(name)")
      }
    }
  }

  /// The colour takes the place of a gradient and of animations. False if no shape has that paint.
  private mutating func repaint(_ name: String, with color: Color) -> Bool {
    let isFill = name == "fillColor"
    let (paint, gradient) =
      isFill ? (\Shape.fill, \Shape.fillGradient) : (\Shape.stroke, \Shape.strokeGradient)
    var isFound = shape?[keyPath: paint] != nil || shape?[keyPath: gradient] != nil
    if isFound {
      shape?[keyPath: paint] = color
      shape?[keyPath: gradient] = nil
      let keys = [name, isFill ? "fillGradient" : "strokeGradient"]
      animations.removeAll {
        $0.keyPath?.split(separator: ".").contains { keys.contains(String($0)) } == true
      }
    }
    for index in subviews.indices {
      isFound = subviews[index].repaint(name, with: color) || isFound
    }
    return isFound
  }
}

extension Form<Shape> {
  static var drawingItem: Form {
    let item = object(Shape.table)
    return item.reading { source throws(RenderError) in
      let shape = try item.read(source)
      guard shape.hasView || !shape.path.segments.isEmpty || source.member("path") != nil else {
        throw source.failure(Shape.noPath)
      }
      return shape
    }
  }
}

extension Form<Color?> {
  /// A colour, or SVG's `none`.
  fileprivate static var paint: Form {
    var form = optional(.color).reading { source throws(RenderError) in
      source.literalString == "none" ? nil : try source.color()
    }
    form.write = { $0?.json ?? "none" }
    return form
  }
}
