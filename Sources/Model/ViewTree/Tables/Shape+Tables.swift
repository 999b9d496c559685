extension Shape {
  /// The keys of an item of `drawing`.
  package static let table = Table(
    blank: Shape(path: Path()),
    [
      Property("path", \.path, .path, "SVG path data").required(noPath),
      Property("fill", \.fill, .paint, "The colour of the inside"),
      Property(
        "fillRule", \.fillRule, .name, "Which parts of a path that crosses itself are inside"),
      Property("stroke", \.stroke, .paint, "The colour of the line"),
      Property("lineWidth", \.lineWidth, .length, "The width of the line"),
      Property("lineCap", \.lineCap, .name, "The shape of the line's ends"),
      Property("lineJoin", \.lineJoin, .name, "The shape of the line's corners"),
      Property("dash", \.dash, .list(.length), "Lengths of dashes and gaps in turn"),
      Property(
        "blendMode", \.blendMode, modes,
        "How the shape meets those before it; destinationOut or clear erases"
      ).reading(readBlendMode),
    ],
    rule: { shape in
      guard shape.fill == nil, shape.stroke == nil else { return nil }
      return .warning("the shape has no fill and no stroke, so it draws nothing")
    })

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

extension View.ShapeLayer {
  /// The keys of `shape`.
  package static let table = Table(
    blank: Self(path: Path()),
    [
      Property("path", \.path, .path, "SVG path data").required(noPath),
      Property("fillColor", \.fillColor, .paint, "The colour of the inside; black by default"),
      Property(
        "fillRule", \.fillRule, .name, "Which parts of a path that crosses itself are inside"),
      Property("strokeColor", \.strokeColor, .paint, "The colour of the line"),
      Property("lineWidth", \.lineWidth, .length, "The width of the line"),
      Property("lineCap", \.lineCap, .name, "The shape of the line's ends"),
      Property("lineJoin", \.lineJoin, .name, "The shape of the line's corners"),
      Property("miterLimit", \.miterLimit, .length, "The longest mitre, in line widths"),
      Property(
        "lineDashPattern", \.lineDashPattern, .list(.length), "Lengths of dashes and gaps in turn"),
      Property("lineDashPhase", \.lineDashPhase, .number, "How far into the pattern it starts"),
      Property("strokeStart", \.strokeStart, .fraction, "Where along the path the line starts"),
      Property("strokeEnd", \.strokeEnd, .fraction, "Where along the path the line ends"),
    ])
}

private let noPath = "expected \"path\", with SVG path data"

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
