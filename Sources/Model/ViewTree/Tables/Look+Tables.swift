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
      Property(
        "image", \.source, .asset, "A path from the scene file, a set, a symbol, or a data: URI"
      )
      .reading { image, source throws(RenderError) in
        let name = try Form.asset.read(source)
        image.source = source.sets?.imageSet(named: name) ?? name
      }
      .present { $0.needsSource },
      Property(
        "video", \.video, .optional(.video), "A video file that plays in place of the image"),
      Property(
        "placeholderImage", \.placeholder, .optional(.asset),
        "What is drawn, with a warning, when the image is missing or broken"),
      Property("imageScale", \.scale, .positive, "The image's pixels per point"),
      Property("contentMode", \.contentMode, .name, "How the image is laid in the bounds"),
      Property("tintColor", \.tintColor, .optional(.color), "A colour in place of the image's own"),
      Property(
        "magnificationFilter", \.magnificationFilter, .name, "How an enlarged image is sampled"),
      Property(
        "contentsRect", \.contentsRect, .rect.requiring("a rectangle with an area") { !$0.isEmpty },
        "The part of the image that shows, as fractions of its size"),
      Property(
        "contentsCenter", \.contentsCenter, .partOfUnitSquare,
        "The part that stretches, as fractions of what shows"),
      Property(
        "capInsets", \.capInsets, .optional(.caps), "The edges that keep their size, in points"),
      Property("resizingMode", \.resizingMode, .name, "What is done between the capInsets")
        .reading { image, source throws(RenderError) in
          image.resizingMode = try Form.name.read(source)
          image.capInsets = image.capInsets ?? EdgeInsets()
        }
        .written { $0.capInsets != nil && $0.resizingMode != .tile },
    ])

  private var needsSource: Bool { !source.isEmpty || (placeholder == nil && video == nil) }
}

extension Form<Rect> {
  fileprivate static var partOfUnitSquare: Form {
    rect.requiring("a rectangle within [0, 0, 1, 1]") {
      min($0.minX, $0.minY, $0.width, $0.height) >= 0 && max($0.maxX, $0.maxY) < 1.001
    }
  }
}

extension Form<EdgeInsets> {
  fileprivate static var caps: Form {
    insets.requiring("insets that are not negative") { $0.numbers.allSatisfy { $0 >= 0 } }
  }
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
      Property(
        "startRadius", \.startRadius, .optional(.length), "A radial gradient's first circle"),
      Property(
        "endRadius", \.endRadius, .optional(.length), "Its last circle, about the end point"),
      Property(
        "extendsStart", \.extendsStart, .boolean, "Whether colour goes on before that first circle"),
      Property(
        "extendsEnd", \.extendsEnd, .boolean, "Whether colour goes on after that last circle"),
    ], rule: { $0.fault })

  private static let noColors = "expected \"colors\", with at least one colour"

  private var fault: Fault? {
    if colors.isEmpty { return .error(Self.noColors) }
    let hasCircles = startRadius != nil || endRadius != nil
    guard hasCircles ? type == .radial : extendsStart && extendsEnd else {
      return .error("radii, extendsStart and extendsEnd belong together, in a radial gradient")
    }
    if locations.isEmpty { return nil }
    guard locations.count == colors.count else {
      let expected = "expected \(colors.count) locations, one for each colour"
      return .error(expected + ", but found a list of \(locations.count)", at: "locations")
    }
    return locations == locations.sorted()
      ? nil : .error("expected rising locations", at: "locations")
  }
}
