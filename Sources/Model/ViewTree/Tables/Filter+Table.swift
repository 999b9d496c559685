extension View.Filter {
  /// The keys of an item of `filters`.
  package static let table = Table(
    blank: Self(),
    [
      Property("blur", \.blur, .optional(.length), "The sigma of a Gaussian blur"),
      Property("brightness", \.brightness, .optional(.length), "A factor on the colours"),
      Property("contrast", \.contrast, .optional(.length), "A factor on the distance from grey"),
      Property("saturate", \.saturate, .optional(.length), "A factor on the saturation"),
      Property("grayscale", \.grayscale, .optional(.fraction), "How far colours move to grey"),
      Property("sepia", \.sepia, .optional(.fraction), "How far colours move to sepia"),
      Property("invert", \.invert, .optional(.fraction), "How far colours move to the negative"),
      Property("hueRotate", \.hueRotate, .optional(.angle), "How far the hues are turned"),
      Property("colorMatrix", \.colorMatrix, .optional(.matrix), "Four rows of five, as in SVG"),
      Property("lut", \.lut, .optional(.lookUp), "A .cube file, a Hald image or an image of tiles"),
      Property("pixellate", \.pixellate, .optional(.length), "The side of each square, in points"),
      Property("vignette", \.vignette, .optional(.fraction), "How dark the corners become"),
      Property("outline", \.outline, .optional(.object(Outline.table)), "A die-cut edge"),
    ], rule: { $0.fault })

  var fault: Fault? {
    let amounts = [
      blur, brightness, contrast, saturate, grayscale, sepia, invert, hueRotate, pixellate,
      vignette,
    ]
    let others = [colorMatrix != nil, lut != nil, outline != nil]
    switch amounts.count(where: { $0 != nil }) + others.count(where: { $0 }) {
    case 0: return .warning("the item names no filter, so it does nothing")
    case 1: return nil
    default: return .error("expected one filter in each item, so that they have an order")
    }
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

extension View.Filter.Outline {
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
