import ViewTree

extension View {
  /// The layout, made on demand.
  var ownLayout: Layout {
    get { layout ?? Layout() }
    set { layout = newValue == Layout() ? nil : newValue }
  }

  /// The id as a constraint spells it.
  var item: String { (id ?? "").asItem }

  /// Adds constraints of our own making. Only a number past any screen could spoil one.
  mutating func constrain(_ texts: [String]) {
    ownLayout.constraints += texts.compactMap { try? Constraint($0) }
  }

  /// Adds a part, and constraints in which `$0` is the part and `$1` this view.
  mutating func add(_ part: View, _ constraints: [String]) {
    subviews.append(part)
    constrain(constraints.map { $0.replacing("$0", with: part.item).replacing("$1", with: item) })
  }

  /// Constraints that make some sides of two items meet.
  static func sides(of first: String = "$0", to second: String = "$1", _ sides: String...)
    -> [String]
  {
    sides.map { "\(first).\($0) == \(second).\($0)" }
  }

  /// A line of text.
  static func label(_ string: String, id: String? = nil, font: Font, color: Color) -> View {
    var view = View(id: id)
    view.text = Text(string, font: font, color: color)
    view.text?.alignment = .center
    return view
  }

  /// A stroked sign, such as a chevron, that layout gives its size.
  static func sign(_ data: String, id: String? = nil, size: Size, color: Color, width: Double = 2)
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
  var asTerm: String {
    let value = rounded(places: 3)
    return value == 0 ? "" : (value < 0 ? " - " : " + ") + abs(value).compactDescription
  }
}

extension Size {
  /// An intrinsic size that leaves the width open.
  static func height(_ height: Double) -> Size { Size(width: -1, height: height) }
}
