extension View.Filter {
  /// The value of `lut`.
  struct LookUp: Equatable, Sendable {
    @Verbatim var file: String
    var intensity: Double = 1
  }

  /// The value of `blur`.
  struct Blurring: Equatable, Sendable {
    var sigma: Double
    var isOpaque = false
  }

  /// The keys of an item of `filters`. Each key stands for one case, and setting it makes the filter
  /// that case.
  package static let table = Table(
    blank: Self.blur(0),
    [
      Property("blur", \.blurring, .optional(.blurring), "The sigma of a Gaussian blur")
        .written { $0.sigma != nil }.changing(.optional(.sigma), at: \.sigma)
        .reading { filter, source throws(RenderError) in
          let blur = try Form.blurring.read(source)
          if source.isObject { filter.blurring = blur } else { filter.sigma = blur.sigma }
        },
      row("brightness", brightness, .length, "A factor on the colours"),
      row("contrast", contrast, .length, "A factor on the distance from grey"),
      row("saturate", saturate, .length, "A factor on the saturation"),
      row("grayscale", grayscale, .fraction, "How far colours move to grey"),
      row("sepia", sepia, .fraction, "How far colours move to sepia"),
      row("invert", invert, .fraction, "How far colours move to the negative"),
      row("hueRotate", hueRotate, .angle, "How far the hues are turned"),
      Property("colorMatrix", \.matrix, .optional(.matrix), "Four rows of five, as in SVG"),
      Property("lut", \.lookUp, .optional(.lookUp), "A .cube file, a Hald image or one of tiles"),
      row("pixellate", pixellate, .length, "The side of each square, in points"),
      row("vignette", vignette, .fraction, "How dark the corners become"),
      Property("outline", \.edge, .optional(.object(Outline.table)), "A die-cut edge"),
    ])

  /// The number of a filter that is one number, with its key.
  var amount: (key: String, value: Double)? {
    switch self {
    case .blur(let value): ("blur", value)
    case .opaqueBlur(let value): ("opaqueBlur", value)
    case .brightness(let value): ("brightness", value)
    case .contrast(let value): ("contrast", value)
    case .saturate(let value): ("saturate", value)
    case .grayscale(let value): ("grayscale", value)
    case .sepia(let value): ("sepia", value)
    case .invert(let value): ("invert", value)
    case .hueRotate(let value): ("hueRotate", value)
    case .pixellate(let value): ("pixellate", value)
    case .vignette(let value): ("vignette", value)
    case .colorMatrix, .lut, .outline: nil
    }
  }

  var blurring: Blurring? {
    get {
      switch self {
      case .blur(let sigma): Blurring(sigma: sigma)
      case .opaqueBlur(let sigma): Blurring(sigma: sigma, isOpaque: true)
      default: nil
      }
    }
    set { self = newValue.map { $0.isOpaque ? .opaqueBlur($0.sigma) : .blur($0.sigma) } ?? self }
  }

  /// Setting it leaves an opaque blur opaque.
  package var sigma: Double? {
    get { blurring?.sigma }
    set { blurring = newValue.map { Blurring(sigma: $0, isOpaque: blurring?.isOpaque ?? false) } }
  }

  package var matrix: [Double]? {
    get { if case .colorMatrix(let numbers) = self { numbers } else { nil } }
    set { self = newValue.map(Self.colorMatrix) ?? self }
  }

  var lookUp: LookUp? {
    get {
      if case .lut(let file, let share) = self { .init(file: file, intensity: share) } else { nil }
    }
    set { self = newValue.map { .lut($0.file, intensity: $0.intensity) } ?? self }
  }

  var edge: Outline? {
    get {
      if case .outline(let width, let color) = self {
        .init(width: width, color: color)
      } else {
        nil
      }
    }
    set { self = newValue.map { .outline(width: $0.width, color: $0.color) } ?? self }
  }

  /// A case as a key path's index, which has to be hashable.
  private struct Case: Hashable {
    let key: String
    let make: @Sendable (Double) -> View.Filter

    static func == (a: Case, b: Case) -> Bool { a.key == b.key }
    func hash(into hasher: inout Hasher) { hasher.combine(key) }
  }

  private subscript(kind: Case) -> Double? {
    get { amount?.key == kind.key ? amount?.value : nil }
    set { self = newValue.map(kind.make) ?? self }
  }

  private static func row(
    _ key: String, _ make: @escaping @Sendable (Double) -> Self, _ form: Form<Double>,
    _ help: String
  ) -> Property<Self> {
    Property(key, \.[Case(key: key, make: make)], .optional(form), help)
      .written { $0.amount?.key == key }
  }
}

extension Form<View.Filter> {
  static var filter: Form {
    let whole = object(Value.table)
    return whole.reading { source throws(RenderError) in
      let filter = try whole.read(source)
      let named = Value.table.names.count { source.member($0.foldedName) != nil }
      if named == 0 { source.warn("the item names no filter, so it does nothing") }
      if named <= 1 { return filter }
      throw source.failure("expected one filter in each item, so that they have an order")
    }
  }
}

extension Form<View.Filter.Blurring> {
  fileprivate static var blurring: Form {
    let table = Table(
      blank: Value(sigma: 0),
      [
        Property("sigma", \.sigma, .length, "The sigma, in points").required(
          "expected \"sigma\", in points"),
        Property(
          "opaque", \.isOpaque, .boolean, "Whether the edges repeat, so that nothing spreads"),
      ])
    let whole = object(table)
    var form = whole.reading { source throws(RenderError) in
      try source.isObject ? whole.read(source) : Value(sigma: Form<Double>.length.read(source))
    }
    form.write = { $0.isOpaque ? table.write($0) : .number($0.sigma) }
    form.review = { Form<Double>.length.review(&$0.sigma) }
    form.adapt = nil
    return form.described(by: ["anyOf": [Form<Double>.length.schema(), table.schema]])
  }
}

extension Form<Double> {
  /// A key path may end at `blur` or at `blur.sigma`.
  fileprivate static var sigma: Form {
    var form = length
    form.parts = .named { ["sigma": length.field] }
    return form
  }
}

extension View.Filter.LookUp {
  fileprivate static let table = Table(
    blank: Self(file: ""),
    [
      Property("file", \.file, .asset, "A path relative to the scene file, or a data: URI")
        .required("expected \"file\", with the path of a table"),
      Property("intensity", \.intensity, .fraction, "How far colours move to the table's"),
    ])
}

extension Outline {
  fileprivate static let table = Table(
    blank: Self(width: 0),
    [
      Property("width", \.width, .length, "The width, in points")
        .required("expected \"width\", in points"),
      Property("color", \.color, .color, "The colour; white by default"),
    ])
}

extension Form<[Double]> {
  fileprivate static var matrix: Form {
    list(.number, of: "numbers")
      .requiring("20 numbers", bounds: ["minItems": 20, "maxItems": 20]) { $0.count == 20 }
  }
}

extension Form<View.Filter.LookUp> {
  fileprivate static var lookUp: Form { objectOrFile(Value.table) { Value(file: $0) } }
}
