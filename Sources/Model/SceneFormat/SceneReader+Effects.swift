import ViewTree

extension SceneReader {
  mutating func shadow(_ base: Shadow, with key: ViewKey, _ value: JSON) throws(RenderError) -> Shadow {
    var shadow = base
    switch key {
    case .shadowColor: shadow.color = try value.color()
    case .shadowOpacity: shadow.opacity = try fraction(value)
    case .shadowRadius: shadow.radius = try value.length()
    case .shadowOffset: shadow.offset = try value.offset()
    default: shadow.path = try value.path()
    }
    return shadow
  }

  func image(_ keys: [(ViewKey, JSON)]) throws(RenderError) -> Image? {
    var image = Image("")
    for (key, value) in keys {
      switch key {
      case .image:
        guard let source = value.literalString, !source.isEmpty else { throw value.expected("a path or a data: URI") }
        image.source = source
      case .imageScale: image.scale = try value.positiveNumber()
      case .contentMode: image.contentMode = try value.name()
      case .tintColor: image.tintColor = try value.color()
      default: image.magnificationFilter = try value.name()
      }
    }
    return image.source.isEmpty ? nil : image
  }

  mutating func gradient(_ object: JSON) throws(RenderError) -> Gradient {
    let keys = try members(of: object, as: GradientKey.self)
    let colors = try keys[.colors]?.list(of: "colours") { item throws(RenderError) in try item.color() } ?? []
    guard !colors.isEmpty else { throw object.failure("expected \"colors\", with at least one colour") }
    var gradient = Gradient(colors: colors)
    if let type = keys[.type] { gradient.type = try type.name() }
    if let start = keys[.startPoint] { gradient.startPoint = try start.point() }
    if let end = keys[.endPoint] { gradient.endPoint = try end.point() }
    if let locations = keys[.locations] {
      gradient.locations = try locations.numbers()
      guard locations.count == colors.count else {
        throw locations.expected("\(colors.count) locations, one for each colour")
      }
      guard gradient.locations == gradient.locations.sorted() else {
        throw locations.failure("expected rising locations")
      }
    }
    return gradient
  }

  mutating func shape(_ object: JSON) throws(RenderError) -> Shape {
    let keys = try members(of: object, as: ShapeKey.self)
    guard let path = keys[.path] else { throw object.failure("expected \"path\", with SVG path data") }
    func paint(_ value: JSON?) throws(RenderError) -> Color? {
      value?.literalString == "none" ? nil : try value?.color()
    }
    var shape = try Shape(path: path.path(), fill: paint(keys[.fill]), stroke: paint(keys[.stroke]))
    if let rule = keys[.fillRule] { shape.fillRule = try rule.name() }
    if let width = keys[.lineWidth] { shape.lineWidth = try width.length() }
    if let cap = keys[.lineCap] { shape.lineCap = try cap.name() }
    if let join = keys[.lineJoin] { shape.lineJoin = try join.name() }
    if let dash = keys[.dash] { shape.dash = try dash.oneOrMore { item throws(RenderError) in try item.length() } }
    if shape.fill == nil, shape.stroke == nil {
      warn("the shape has no fill and no stroke, so it draws nothing", at: object)
    }
    return shape
  }
}
