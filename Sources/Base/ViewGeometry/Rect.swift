/// An upright rectangle, in points.
///
/// One with a negative side counts as empty. `standardized` gives the area that it spans.
public struct Rect: Hashable, Sendable {
  /// The top left corner.
  public var origin: Point
  /// The width and the height.
  public var size: Size

  /// Makes a rectangle from its top left corner and its size.
  @inlinable public init(origin: Point = .zero, size: Size) {
    self.origin = origin
    self.size = size
  }

  /// Makes a rectangle from its four numbers.
  @inlinable public init(x: Double, y: Double, width: Double, height: Double) {
    self.init(origin: Point(x: x, y: y), size: Size(width: width, height: height))
  }

  /// The empty rectangle at the origin.
  @inlinable public static var zero: Rect { Rect(size: .zero) }

  /// The extent along x.
  @inlinable public var width: Double { size.width }
  /// The extent along y.
  @inlinable public var height: Double { size.height }
  /// The left edge.
  @inlinable public var minX: Double { origin.x }
  /// The top edge.
  @inlinable public var minY: Double { origin.y }
  /// Halfway between the left and the right edge.
  @inlinable public var midX: Double { origin.x + size.width / 2 }
  /// Halfway between the top and the bottom edge.
  @inlinable public var midY: Double { origin.y + size.height / 2 }
  /// The right edge.
  @inlinable public var maxX: Double { origin.x + size.width }
  /// The bottom edge.
  @inlinable public var maxY: Double { origin.y + size.height }
  /// The middle.
  @inlinable public var center: Point { Point(x: midX, y: midY) }

  /// Whether it has no area. True also where a side is NaN.
  @inlinable public var isEmpty: Bool { !(width > 0 && height > 0) }

  /// The same area with no negative side.
  @inlinable public var standardized: Rect {
    Rect(
      x: width < 0 ? maxX : minX, y: height < 0 ? maxY : minY, width: abs(width),
      height: abs(height))
  }

  /// What lies in both; `zero` if nothing does.
  @inlinable public func intersection(_ other: Rect) -> Rect {
    let common = Rect(
      minX: max(minX, other.minX), minY: max(minY, other.minY),
      maxX: min(maxX, other.maxX), maxY: min(maxY, other.maxY))
    return common.isEmpty || other.isEmpty ? .zero : common
  }

  /// The box around both. An empty rectangle adds nothing.
  @inlinable public func union(_ other: Rect) -> Rect {
    if isEmpty { return other }
    if other.isEmpty { return self }
    return Rect(
      minX: min(minX, other.minX), minY: min(minY, other.minY),
      maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY))
  }

  /// Whether the two overlap. Touching is not enough.
  @inlinable public func intersects(_ other: Rect) -> Bool {
    minX < other.maxX && other.minX < maxX && minY < other.maxY && other.minY < maxY
  }

  /// The left and top edges are inside; the right and bottom edges are not.
  @inlinable public func contains(_ point: Point) -> Bool {
    point.x >= minX && point.x < maxX && point.y >= minY && point.y < maxY
  }

  /// Whether all of another rectangle lies inside.
  @inlinable public func contains(_ other: Rect) -> Bool {
    other.minX >= minX && other.maxX <= maxX && other.minY >= minY && other.maxY <= maxY
  }
}

extension Rect {
  /// The square from the origin to (1, 1).
  package static var unit: Rect { Rect(x: 0, y: 0, width: 1, height: 1) }

  /// A rectangle larger than anything that can be drawn. It is finite, so arithmetic gives no NaN.
  @inlinable package static var everything: Rect {
    Rect(minX: -1e15, minY: -1e15, maxX: 1e15, maxY: 1e15)
  }

  @inlinable package init(minX: Double, minY: Double, maxX: Double, maxY: Double) {
    self.init(x: minX, y: minY, width: maxX - minX, height: maxY - minY)
  }

  /// The box around some points; `zero` if there are none.
  package init(around points: [Point]) {
    var low = points.first ?? .zero
    var high = low
    for point in points {
      low = Point(x: min(low.x, point.x), y: min(low.y, point.y))
      high = Point(x: max(high.x, point.x), y: max(high.y, point.y))
    }
    self.init(minX: low.x, minY: low.y, maxX: high.x, maxY: high.y)
  }

  /// The corners, clockwise from the top left.
  package var corners: [Point] {
    [origin, Point(x: maxX, y: minY), Point(x: maxX, y: maxY), Point(x: minX, y: maxY)]
  }

  @inlinable package func offset(by step: Point) -> Rect { Rect(origin: origin + step, size: size) }

  /// Grown on both sides along each axis.
  @inlinable package func outset(x: Double, y: Double) -> Rect {
    Rect(x: minX - x, y: minY - y, width: width + 2 * x, height: height + 2 * y)
  }

  /// Grown all round; shrunk by a negative distance.
  @inlinable package func outset(by distance: Double) -> Rect { outset(x: distance, y: distance) }
}
