extension Shadow {
  /// A view's keys for its shadow.
  static let table = Table(
    blank: Shadow(opacity: 0),
    [
      Property("shadowColor", \.color, .color, "The colour of the shadow"),
      Property("shadowOpacity", \.opacity, .fraction, "The strength of the shadow").written(),
      Property("shadowRadius", \.radius, .length, "The sigma of the shadow's blur").written(),
      Property("shadowOffset", \.offset, .offset, "How far the shadow is moved").written(),
      Property(
        "shadowPath", \.path, .optional(.path), "The outline that casts it, as SVG path data"),
    ])
}

extension Image {
  /// A view's keys for its image.
  static let table = Table(
    blank: Image(""),
    [
      Property("image", \.source, .asset, "A path relative to the scene file, or a data: URI")
        .written(),
      Property("imageScale", \.scale, .positive, "The image's pixels per point"),
      Property("contentMode", \.contentMode, .name, "How the image is laid in the bounds"),
      Property("tintColor", \.tintColor, .optional(.color), "A colour in place of the image's own"),
      Property(
        "magnificationFilter", \.magnificationFilter, .name, "How an enlarged image is sampled"),
    ])
}

extension Gradient {
  /// The keys of `gradient`.
  package static let table = Table(
    blank: Gradient(colors: []),
    [
      Property("type", \.type, .name, "How the colours spread"),
      Property("colors", \.colors, .list(.color, of: "colours"), "The colours, which blend in sRGB")
        .required(noColors),
      Property(
        "locations", \.locations, .list(.number, of: "numbers"), "Where each colour lies, rising"),
      Property("startPoint", \.startPoint, .point, "The start, as a fraction of the size")
        .written(),
      Property("endPoint", \.endPoint, .point, "The end, as a fraction of the size").written(),
    ],
    rule: { $0.fault })

  private static let noColors = "expected \"colors\", with at least one colour"

  private var fault: Fault? {
    if colors.isEmpty { return .error(Self.noColors) }
    if locations.isEmpty { return nil }
    guard locations.count == colors.count else {
      let expected = "expected \(colors.count) locations, one for each colour"
      return .error(expected + ", but found a list of \(locations.count)", at: "locations")
    }
    return locations == locations.sorted()
      ? nil : .error("expected rising locations", at: "locations")
  }
}

extension Shape {
  /// The keys of an item of `drawing`.
  package static let table = Table(
    blank: Shape(path: Path()),
    [
      Property("path", \.path, .path, "SVG path data").required(
        "expected \"path\", with SVG path data"),
      Property("fill", \.fill, .paint, "The colour of the inside"),
      Property(
        "fillRule", \.fillRule, .name, "Which parts of a path that crosses itself are inside"),
      Property("stroke", \.stroke, .paint, "The colour of the line"),
      Property("lineWidth", \.lineWidth, .length, "The width of the line"),
      Property("lineCap", \.lineCap, .name, "The shape of the line's ends"),
      Property("lineJoin", \.lineJoin, .name, "The shape of the line's corners"),
      Property("dash", \.dash, .list(.length), "Lengths of dashes and gaps in turn"),
    ],
    rule: { shape in
      guard shape.fill == nil, shape.stroke == nil else { return nil }
      return .warning("the shape has no fill and no stroke, so it draws nothing")
    })
}

extension Form<Color?> {
  /// A colour, or SVG's `none`.
  fileprivate static var paint: Form {
    optional(.color).reading { source throws(RenderError) in
      source.literalString == "none" ? nil : try source.color()
    }
  }
}
