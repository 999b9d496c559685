import ViewTree

extension View {
  /// The layout, made on demand.
  package var ownLayout: Layout {
    get { layout ?? Layout() }
    set { layout = newValue == Layout() ? nil : newValue }
  }

  /// The id as a constraint spells it.
  package var item: String { (id ?? "").asItem }

  /// The id of a part that we add to it.
  package func part(_ name: String) -> String { "\(id ?? "")-\(name)" }

  /// Adds constraints of our own making. Only a number past any screen could spoil one.
  package mutating func constrain(_ texts: [String]) {
    ownLayout.constraints += texts.compactMap { try? Constraint($0) }
  }

  /// Adds a part, and constraints in which `$0` is the part and `$1` this view.
  package mutating func add(_ part: View, _ constraints: [String]) {
    subviews.append(part)
    constrain(constraints.map { $0.replacing("$0", with: part.item).replacing("$1", with: item) })
  }

  /// Constraints that make some sides of two items meet.
  package static func sides(of first: String = "$0", to second: String = "$1", _ sides: String...)
    -> [String]
  {
    sides.map { "\(first).\($0) == \(second).\($0)" }
  }

  /// A line of text.
  package static func label(_ string: String, id: String? = nil, font: Font, color: Color) -> View {
    var view = View(id: id)
    view.text = Text(string, font: font, color: color)
    view.text?.alignment = .center
    return view
  }

  /// A stroked sign, such as a chevron, that layout gives its size.
  package static func sign(
    _ data: String, id: String? = nil, size: Size, color: Color, width: Double = 2
  )
    -> View
  {
    var shape = Shape(path: (try? Path(svg: data)) ?? Path(), stroke: color, lineWidth: width)
    shape.lineCap = .round
    shape.lineJoin = .round
    var view = View(id: id)
    view.drawing = [shape]
    view.ownLayout.intrinsicContentSize = size
    return view
  }
}

extension Double {
  /// The number as a constraint adds it: ` + 8`, ` - 8`, or nothing.
  package var asTerm: String {
    let value = rounded(places: 3)
    return value == 0 ? "" : (value < 0 ? " - " : " + ") + abs(value).compactDescription
  }
}

extension Size {
  /// An intrinsic size that leaves the width open.
  package static func height(_ height: Double) -> Size { Size(width: -1, height: height) }
}

extension String {
  /// This id as a constraint spells it.
  package var asItem: String {
    let isPlain =
      first?.isLetter == true && allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" }
    return isPlain ? self : "'\(self)'"
  }
}

extension Color {
  /// One of UIKit's, which follows the appearance.
  package static func system(_ name: String) -> Color { Color(name) ?? .label }

  /// With another alpha, in both appearances.
  package func with(alpha: Double) -> Color {
    Color(
      light: resolved(for: .light).faded(by: alpha), dark: resolved(for: .dark).faded(by: alpha))
  }
}

extension Font {
  /// The height of a line in the system font.
  package var lineHeight: Double { 1.19336 * size }

  /// The room above and below a line that makes it a little less than some height, which layout then
  /// rounds up to.
  package func padding(toFill height: Double) -> Double {
    ((height - lineHeight) / 2 - 0.01).rounded(places: 2)
  }
}
