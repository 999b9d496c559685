extension View.Animation {
  /// What an animation gives a key. A literal is a number, a boolean or a list.
  public struct Value: Equatable, Sendable {
    /// The types that can be animated.
    package enum Content: Equatable, Sendable {
      case number(Double)
      case flag(Bool)
      case point(Point)
      case size(Size)
      case rect(Rect)
      case insets(EdgeInsets)
      case color(Color)
      case path(Path)
      case transform(Transform)
      case list([Content])
    }

    package let content: Content

    package init(_ content: Content) { self.content = content }

    /// A number. An angle is in radians.
    public static func number(_ number: Double) -> Value { Value(.number(number)) }
    /// A point, or an offset.
    public static func point(_ point: Point) -> Value { Value(.point(point)) }
    /// A size.
    public static func size(_ size: Size) -> Value { Value(.size(size)) }
    /// A rectangle.
    public static func rect(_ rect: Rect) -> Value { Value(.rect(rect)) }
    /// Insets.
    public static func insets(_ insets: EdgeInsets) -> Value { Value(.insets(insets)) }
    /// A colour.
    public static func color(_ color: Color) -> Value { Value(.color(color)) }
    /// A path.
    public static func path(_ path: Path) -> Value { Value(.path(path)) }
    /// A transform.
    public static func transform(_ transform: Transform) -> Value { Value(.transform(transform)) }
    /// A list, such as a gradient's colours.
    public static func list(_ items: [Value]) -> Value { Value(.list(items.map(\.content))) }
  }
}

extension View.Animation.Value: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral,
  ExpressibleByBooleanLiteral, ExpressibleByArrayLiteral
{
  /// Makes a number.
  public init(floatLiteral number: Double) { self = .number(number) }
  /// Makes a number.
  public init(integerLiteral number: Int) { self = .number(Double(number)) }
  /// Makes a value for a key such as `hidden`.
  public init(booleanLiteral flag: Bool) { self.init(.flag(flag)) }
  /// Makes a list.
  public init(arrayLiteral items: Self...) { self = .list(items) }
}

/// A value of any key that can be animated.
package typealias Animated = View.Animation.Value.Content

extension Animated {
  package var numbers: [Double] {
    switch self {
    case .number(let number): [number]
    case .flag(let flag): [flag ? 1 : 0]
    case .point(let point): point.numbers
    case .size(let size): size.numbers
    case .rect(let rect): rect.numbers
    case .insets(let insets): insets.numbers
    case .color(let color): color.components
    case .path(let path): path.segments.flatMap(\.points).flatMap(\.numbers)
    case .transform(let transform): transform.matrix
    case .list(let items): items.flatMap(\.numbers)
    }
  }

  /// What a message calls its type.
  var typeName: String {
    switch self {
    case .number: "a number"
    case .flag: "true or false"
    case .point: "a point"
    case .size: "a size"
    case .rect: "a rectangle"
    case .insets: "insets"
    case .color: "a colour"
    case .path: "a path"
    case .transform: "a transform"
    case .list(let items): "a list" + (items.first.map { " with " + $0.typeName } ?? "")
    }
  }

  func hasType(of sample: Animated) -> Bool {
    guard case .list(let items) = self, case .list(let samples) = sample else {
      return typeName == sample.typeName
    }
    return items.allSatisfy { item in samples.contains(where: item.hasType) }
  }

  var json: JSONValue {
    switch self {
    case .number(let number): .number(number)
    case .flag(let flag): .bool(flag)
    case .point, .size, .rect, .insets: JSONValue(numbers: numbers)
    case .color(let color): color.json
    case .path(let path): .string(path.svg)
    case .transform(let transform): JSONValue(numbers: transform.numbers)
    case .list(let items): .array(items.map(\.json))
    }
  }

  func resolved(for appearance: Appearance) -> Animated {
    switch self {
    case .color(let color): .color(color.resolved(for: appearance))
    case .list(let items): .list(items.map { $0.resolved(for: appearance) })
    default: self
    }
  }
}
