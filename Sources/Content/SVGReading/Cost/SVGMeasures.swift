import Glibc
import ViewTree

/// How large an element is, and how much it enlarges what it holds. librsvg draws a pattern's tile
/// whole, at the size of the output, however little of it shows. These foresee that size from above.
struct SVGMeasures {
  /// What an element's text says of a length, before the document's viewport is known.
  private struct Length {
    var units = 0.0
    var isPercentage = false
  }

  private var lengths: [String: Length] = [:]
  private var viewBox: Size?
  private var hasUserUnits, hasBoxContent: Bool?
  private var patternStretch: Double?
  /// The most that its transform stretches a length.
  private(set) var stretch = 1.0
  /// The box around its path, or a guess at that of its text.
  var outline = Size.zero

  private static let lengthNames: Set = [
    "width", "height", "r", "rx", "ry", "x1", "x2", "y1", "y2", "markerWidth", "markerHeight",
    "stroke-width", "font-size",
  ]
  /// A font's size is taken to be large, since it may be inherited.
  private static let unitSizes: [Substring: Double] = [
    "in": 96, "cm": 38, "mm": 3.8, "pt": 4 / 3, "pc": 16, "em": 100, "ex": 50, "ch": 50,
  ]

  /// Takes an attribute, or a property of a style.
  mutating func note(_ name: String, _ value: @autoclosure () -> String) {
    switch name {
    case "transform": stretch = max(stretch == 1 ? 0 : stretch, Self.stretch(of: value()))
    case "patternTransform": patternStretch = Self.stretch(of: value())
    case "patternUnits": hasUserUnits = value() == "userSpaceOnUse"
    case "patternContentUnits": hasBoxContent = value() == "objectBoundingBox"
    case "viewBox":
      let numbers = value().numbers
      viewBox = numbers.count == 4 ? Size(width: numbers[2], height: numbers[3]) : nil
    case _ where Self.lengthNames.contains(name):
      let text = value().lowercased()
      let unit = Self.unitSizes[text.suffix(2)]
      let number = (unit == nil ? text : String(text.dropLast(2))).numbers.first ?? 0
      lengths[name] = Length(units: abs(number) * (unit ?? 1), isPercentage: text.hasSuffix("%"))
    default: break
    }
  }

  /// A pattern takes what it leaves out from the one that it links to.
  mutating func inherit(from other: SVGMeasures) {
    lengths.merge(other.lengths) { own, _ in own }
    viewBox = viewBox ?? other.viewBox
    hasUserUnits = hasUserUnits ?? other.hasUserUnits
    hasBoxContent = hasBoxContent ?? other.hasBoxContent
    patternStretch = patternStretch ?? other.patternStretch
  }

  /// A length, where `whole` is what 100% stands for.
  func length(_ name: String, of whole: Double) -> Double? {
    lengths[name].map { $0.isPercentage ? $0.units / 100 * whole : $0.units }
  }

  /// The longer side that percentages inside a viewport refer to.
  var viewportSide: Double {
    viewBox.map { max($0.width, $0.height) }
      ?? max(length("width", of: 300) ?? 300, length("height", of: 300) ?? 300)
  }

  /// The area of a shape's bounding box.
  func boxArea(in viewport: Double) -> Double {
    func side(_ names: String...) -> Double {
      names.reduce(0) { $0 + (length($1, of: viewport) ?? 0) }
    }
    let radii = 2 * max(side("r"), side("rx"), side("ry"))
    let width = lengths["width"] == nil ? radii + side("x1", "x2") : side("width")
    let height = lengths["height"] == nil ? radii + side("y1", "y2") : side("height")
    return (width + outline.width) * (height + outline.height)
  }

  /// The factor by which its view box enlarges areas. `user` is a `use` that may give it a size.
  func viewBoxGrowth(in viewport: Double, usedBy user: SVGMeasures?) -> Double {
    guard let viewBox, min(viewBox.width, viewBox.height) > 0 else { return 1 }
    func side(_ name: String, _ markers: String) -> Double {
      user?.length(name, of: viewport) ?? length(name, of: viewport)
        ?? length(markers, of: viewport) ?? viewport
    }
    let zoom = max(
      side("width", "markerWidth") / viewBox.width, side("height", "markerHeight") / viewBox.height)
    return zoom * zoom
  }

  /// The area of a pattern's tile on some shapes, and the factor by which it enlarges what it
  /// holds.
  func tile(on shapes: SVGAreas, in viewport: Double) -> (
    area: SVGAreas.Tally, growth: SVGAreas.Tally
  ) {
    let whole = hasUserUnits == true ? viewport : 1
    let stretch = patternStretch ?? stretch
    let own = (length("width", of: whole) ?? 0) * (length("height", of: whole) ?? 0)
    let area = (hasUserUnits == true ? shapes.growth : shapes.boxes) * (own * stretch * stretch)
    if let viewBox, viewBox.width * viewBox.height > 0 {
      return (area, area * (1 / (viewBox.width * viewBox.height)))
    }
    return (area, (hasBoxContent == true ? shapes.boxes : shapes.growth) * (stretch * stretch))
  }

  private static func stretch(of transform: String) -> Double {
    transform.lowercased().split(separator: ")").reduce(1) { product, step in
      let name = step.prefix { $0 != "(" }.filter(\.isLetter)
      let numbers = step.drop { $0 != "(" }.numbers
      if name.hasPrefix("scale") { return product * (numbers.map(abs).max() ?? 1) }
      if name.hasPrefix("skew") {
        return product * (1 + abs(tan((numbers.first ?? 0) * .pi / 180)))
      }
      guard name == "matrix", numbers.count == 6 else { return product }
      return product * max(hypot(numbers[0], numbers[1]), hypot(numbers[2], numbers[3]))
    }
  }
}

/// Areas that some elements add up to, in the units of what holds them.
struct SVGAreas {
  /// Time follows the sum of some areas, and memory the largest.
  struct Tally {
    var sum = 0.0
    var most = 0.0

    static func + (a: Tally, b: Tally) -> Tally {
      Tally(sum: a.sum + b.sum, most: max(a.most, b.most))
    }
    static func * (a: Tally, factor: Double) -> Tally {
      Tally(sum: a.sum * factor, most: a.most * factor)
    }
    static func * (a: Tally, b: Tally) -> Tally { Tally(sum: a.sum * b.sum, most: a.most * b.most) }
  }

  /// A unit square of each shape, each shape's bounding box, and each tile of a pattern.
  var growth = Tally(), boxes = Tally(), tiles = Tally()

  static func += (a: inout SVGAreas, b: SVGAreas) {
    a = SVGAreas(growth: a.growth + b.growth, boxes: a.boxes + b.boxes, tiles: a.tiles + b.tiles)
  }

  static func * (a: SVGAreas, factor: Double) -> SVGAreas {
    SVGAreas(growth: a.growth * factor, boxes: a.boxes * factor, tiles: a.tiles * factor)
  }
}

extension StringProtocol {
  /// The numbers in an attribute, without their units. A sign also parts two of them.
  var numbers: [Double] {
    var pieces: [String] = [""]
    for character in self {
      let isSign = "+-".contains(character) && pieces.last?.last?.lowercased() != "e"
      if isSign || !"0123456789.eE+-".contains(character) { pieces.append("") }
      if "0123456789.eE+-".contains(character) { pieces[pieces.count - 1].append(character) }
    }
    return pieces.compactMap { Double($0) }
  }
}
