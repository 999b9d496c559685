#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A position, in points. `y` grows downwards.
public struct Point: Hashable, Sendable {
  /// The coordinates.
  public var x, y: Double

  /// Makes a point from its coordinates.
  @inlinable public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// Makes the unit vector at an angle in radians.
  package init(angle: Double) { self.init(x: cos(angle), y: sin(angle)) }

  /// The direction of the vector in radians, from −π to π.
  package var angle: Double { atan2(y, x) }

  /// The origin.
  @inlinable public static var zero: Point { Point(x: 0, y: 0) }

  @inlinable package var length: Double { (x * x + y * y).squareRoot() }

  /// The same direction, with a length of 1.
  @inlinable package var unit: Point { Point(x: x / length, y: y / length) }
  /// The vector turned by a quarter, from the x axis towards the y axis.
  @inlinable package var turned: Point { Point(x: -y, y: x) }

  @inlinable package func dot(_ other: Point) -> Double { x * other.x + y * other.y }
  /// The product is positive if the other vector lies on the side of `turned`.
  @inlinable package func cross(_ other: Point) -> Double { x * other.y - y * other.x }

  /// The sum of two vectors.
  @inlinable package static func + (a: Point, b: Point) -> Point {
    Point(x: a.x + b.x, y: a.y + b.y)
  }
  /// The step from the second to the first.
  @inlinable package static func - (a: Point, b: Point) -> Point {
    Point(x: a.x - b.x, y: a.y - b.y)
  }
  @inlinable package static func * (a: Point, factor: Double) -> Point {
    Point(x: a.x * factor, y: a.y * factor)
  }
  @inlinable package static prefix func - (a: Point) -> Point { Point(x: -a.x, y: -a.y) }
}
