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
      guard shape.fill == nil, shape.stroke == nil, !shape.hasView else { return nil }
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
      Property("lineWidth", \.lineWidth, .length, "The width of the line"),
      Property("lineCap", \.lineCap, .name, "The shape of the line's ends"),
      Property("lineJoin", \.lineJoin, .name, "The shape of the line's corners"),
      Property("miterLimit", \.miterLimit, .length, "The longest mitre, in line widths"),
      Property(dash, \.dash, .list(.length), "Lengths of dashes and gaps in turn"),
      Property(phase, \.dashPhase, .number, "How far into the dashes the line starts"),
      Property("strokeStart", \.strokeStart, .fraction, "Where along the path the line starts"),
      Property("strokeEnd", \.strokeEnd, .fraction, "Where along the path the line ends"),
      Property("antialias", \.isAntialiased, .boolean, "Whether the edges are smooth"),
      Property("blendMode", \.blendMode, modes, "How it meets the shapes before it; clear erases")
        .reading(readBlendMode),
    ]
  }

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
