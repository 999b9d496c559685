/// A position, in points. `y` grows downwards.
public struct Point: Hashable, Sendable {
  /// The coordinates.
  public var x, y: Double

  /// Makes a point from its coordinates.
  @inlinable public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// The origin.
  @inlinable public static var zero: Point { Point(x: 0, y: 0) }

  @inlinable package var length: Double { (x * x + y * y).squareRoot() }

  @inlinable package static func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
  @inlinable package static func - (a: Point, b: Point) -> Point { Point(x: a.x - b.x, y: a.y - b.y) }
  @inlinable package static func * (a: Point, factor: Double) -> Point { Point(x: a.x * factor, y: a.y * factor) }
  @inlinable package static prefix func - (a: Point) -> Point { Point(x: -a.x, y: -a.y) }
}
