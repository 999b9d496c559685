import ViewTree

/// An item of a shape layer or of a group. Each acts on those before it in its list.
enum ShapeItem {
  case group(name: String?, items: [ShapeItem], placement: Placement, blendMode: View.BlendMode)
  case outline(Varying<Path>)
  case star(Star)
  case paint(Paint)
  case trim(Trim)
  case roundedCorners(radius: Varying<Double>)
  case repeater(Repeater)
  case unsupported(String)

  struct Trim {
    let start, end, offset: Varying<Double>
    /// Whether its paths count as one line.
    let isSequential: Bool
  }

  struct Repeater {
    let copies, offset, firstOpacity, lastOpacity: Varying<Double>
    let step: Placement
    let isLastOnTop: Bool
  }

  static func list(_ items: Object) -> [ShapeItem] {
    items.list.filter { !$0["hd"].flag }.compactMap(ShapeItem.init)
  }

  private init?(_ item: Object) {
    func directed(_ path: Varying<Path>) -> ShapeItem {
      .outline(item["d"].int == 3 ? path.map(\.reversed) : path)
    }
    switch item["ty"].text ?? "" {
    case "gr":
      let transform = item["it"].list.last { $0["ty"].text == "tr" } ?? item["tr"]
      self = .group(
        name: item["nm"].text, items: Self.list(item["it"]), placement: Placement(transform),
        blendMode: View.BlendMode(lottie: item["bm"].int))
    case "sh": self = .outline(item["ks"].path())
    case "el": self = directed(item["p"].point().with(item["s"].point(), Path.ellipse))
    case "rc":
      let box = Varying.all([item["p"].point(), item["s"].point()])
      let radius = item["r"].number()
      let isRound = !radius.isConstant || radius[0] > 0
      self = directed(
        box.with(radius) { Path.rectangle(at: $0[0], size: $0[1], radius: isRound ? $1 : nil) })
    case "sr": self = .star(Star(item))
    case "fl", "st", "gf", "gs": self = .paint(Paint(item))
    case "tm":
      self = .trim(
        Trim(
          start: item["s"].fraction(0), end: item["e"].fraction(),
          offset: item["o"].number().map { $0 / 360 }, isSequential: item["m"].int == 2))
    case "rd": self = .roundedCorners(radius: item["r"].number())
    case "rp":
      self = .repeater(
        Repeater(
          copies: item["c"].number(1), offset: item["o"].number(),
          firstOpacity: item["tr"]["so"].fraction(), lastOpacity: item["tr"]["eo"].fraction(),
          step: Placement(item["tr"]), isLastOnTop: item["m"].int != 2))
    case "mm" where item["mm"].int ?? 1 > 1: self = .unsupported("a boolean merge of paths")
    case "op": self = .unsupported("an offset path")
    case "pb": self = .unsupported("pucker and bloat")
    case "tw": self = .unsupported("a twist")
    case "zz": self = .unsupported("a zigzag")
    default: return nil
    }
  }
}

/// A fill or a stroke.
struct Paint {
  enum Source {
    case color(Varying<Color>)
    case gradient(Varying<Gradient>)
  }

  struct Line {
    let width, miterLimit, dashPhase: Varying<Double>
    let dashes: Varying<[Double]>
    let cap: Shape.LineCap
    let join: Shape.LineJoin
  }

  let name: String?
  let source: Source
  let opacity: Varying<Double>
  let fillRule: Shape.FillRule
  let blendMode: View.BlendMode
  /// A fill has no line.
  let line: Line?

  init(_ item: Object) {
    let type = item["ty"].text ?? ""
    (name, opacity) = (item["nm"].text, item["o"].fraction())
    source = type.hasPrefix("g") ? .gradient(item.gradient()) : .color(item["c"].color())
    fillRule = item["r"].json?.double == 2 ? .evenOdd : .nonZero
    blendMode = View.BlendMode(lottie: item["bm"].int)
    var dashes = item["d"].list
    // A file that names none of them has the phase last.
    let isUnnamed = dashes.count % 2 == 1 && dashes.count > 1 && !dashes[0]["n"].exists
    let phase = isUnnamed ? dashes.popLast() : dashes.first { $0["n"].text == "o" }
    line =
      type == "fl" || type == "gf"
      ? nil
      : Line(
        width: item["w"].number(1), miterLimit: item["ml2"].number(item["ml"].double ?? 4),
        dashPhase: phase?["v"].number() ?? .constant(0),
        dashes: Varying.all(dashes.filter { $0["n"].text != "o" }.map { $0["v"].number() }),
        cap: [1: .butt, 3: .square][item["lc"].int ?? 2] ?? .round,
        join: [1: .miter, 3: .bevel][item["lj"].int ?? 2] ?? .round)
  }
}
