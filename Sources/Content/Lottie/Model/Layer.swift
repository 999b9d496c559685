import ViewTree

struct Layer {
  enum Content {
    case precomp(Precomp)
    case solid(Color, Size)
    case image(id: String)
    case shapes([ShapeItem])
    case text(TextData)
    /// A null, which only moves its children, or a guide.
    case nothing
    case unsupported(String)
  }

  struct Precomp {
    let id: String
    let size: Size
    /// The frame of its parent at which its time is 0, and how many of those one of its own takes.
    let startFrame, stretch: Double
    /// The precomp's second at each frame of its parent.
    let remappedTime: Varying<Double>?
  }

  struct Mask {
    let mode: String
    let isInverted: Bool
    let path: Varying<Path>
    let opacity, expansion, feather: Varying<Double>
  }

  let name: String?
  let index, parent: Int?
  let inPoint, outPoint: Double
  let isHidden, hasExpressions: Bool
  let placement: Placement
  let blendMode: View.BlendMode
  let content: Content
  let masks: [Mask]
  let effects: [Effect]
  /// How its matte cuts it. That is the layer of `matteIndex`, or else the one above.
  let matteMode: View.MaskMode?
  let matteIndex: Int?
  let isMatte: Bool

  init(_ layer: Object) {
    (name, index, parent) = (layer["nm"].text, layer["ind"].int, layer["parent"].int)
    (inPoint, outPoint) = (layer["ip"].double ?? -.infinity, layer["op"].double ?? .infinity)
    (isHidden, hasExpressions) = (layer["hd"].flag, layer.json?.holdsText(under: "x") == true)
    placement = Placement(layer["ks"], orientsAlongPath: layer["ao"].flag)
    blendMode = View.BlendMode(lottie: layer["bm"].int)
    content = Content(layer)
    masks = layer["masksProperties"].list.map { mask in
      Mask(
        mode: mask["mode"].text ?? "a", isInverted: mask["inv"].flag, path: mask["pt"].path(),
        opacity: mask["o"].fraction(), expansion: mask["x"].number(), feather: mask["f"].number())
    }.filter { $0.mode != "n" }
    effects =
      layer["ef"].list.compactMap(Effect.init(effect:)) + layer["sy"].list.map(Effect.init(style:))
    matteMode =
      [1: .alpha, 2: .invertedAlpha, 3: .luminance, 4: .invertedLuminance][layer["tt"].int ?? 0]
    (matteIndex, isMatte) = (layer["tp"].int, layer["td"].flag)
  }
}

extension Layer.Content {
  fileprivate init(_ layer: Object) {
    let id = layer["refId"].text ?? layer["refId"].int.map(String.init) ?? ""
    func size(_ width: StaticString, _ height: StaticString) -> Size {
      Size(width: max(0, layer[width].double ?? 0), height: max(0, layer[height].double ?? 0))
    }
    switch layer["ty"].int {
    case 0:
      let stretch = layer["sr"].double ?? 1
      self = .precomp(
        Layer.Precomp(
          id: id, size: size("w", "h"), startFrame: layer["st"].double ?? 0,
          stretch: stretch.isNormal ? stretch : 1,
          remappedTime: layer["tm"].exists ? layer["tm"].number() : nil))
    case 1: self = .solid(layer["sc"].text.flatMap(Color.init) ?? .black, size("sw", "sh"))
    case 2: self = .image(id: id)
    case 4: self = .shapes(ShapeItem.list(layer["shapes"]))
    case 5: self = .text(TextData(layer["t"]))
    case 6: self = .unsupported("sound")
    case 9: self = .unsupported("video")
    case 13: self = .unsupported("a camera")
    default: self = .nothing
    }
  }
}

/// An effect or a layer style.
enum Effect {
  case shadow(
    color: Varying<Color>, opacity: Varying<Double>, offset: Varying<Point>, sigma: Varying<Double>)
  case blur(sigma: Varying<Double>)
  case unsupported(String)

  /// Gives nil for one that is turned off, or that only holds values for expressions.
  init?(effect: Object) {
    guard effect["en"].double != 0, effect["ty"].int != 5 || effect.isDrawing else { return nil }
    let values = effect["ef"].list.map { $0["v"] } + Array(repeating: effect["none"], count: 5)
    switch effect["ty"].int {
    case 25:
      let offset = values[2].angle().with(values[3].number()) { Point(angle: $0 - .pi / 2) * $1 }
      self = .shadow(
        color: values[0].color(), opacity: values[1].number(255).map { $0 / 255 }, offset: offset,
        sigma: values[4].number().map { $0 / 5 })
    case 29: self = .blur(sigma: values[0].number().map { 0.3 * $0 })
    default: self = .unsupported("the effect \((effect["nm"].text ?? "").quoted)")
    }
  }

  init(style: Object) {
    guard style["ty"].int == 1 else {
      self = .unsupported("the style \((style["nm"].text ?? "").quoted)")
      return
    }
    // A style states where the light comes from.
    let offset = style["a"].angle().with(style["d"].number()) { Point(angle: .pi - $0) * $1 }
    self = .shadow(
      color: style["c"].color(), opacity: style["o"].fraction(), offset: offset,
      sigma: style["s"].number().map { $0 / 2 })
  }
}

extension Object {
  /// Exporters give the type of expression controls to every effect that they do not know.
  fileprivate var isDrawing: Bool {
    self["mn"].text.map { $0.hasPrefix("ADBE") && !$0.hasSuffix("Control") } ?? false
  }
}

extension View.BlendMode {
  /// The first 16 are W3C's, in its order.
  init(lottie number: Int?) {
    self = number.flatMap { (0...16).contains($0) ? Self.allCases[$0] : nil } ?? .normal
  }
}
