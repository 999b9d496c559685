/// A width and a height, in points.
public struct Size: Hashable, Sendable {
  /// The extent along x.
  public var width: Double
  /// The extent along y.
  public var height: Double

  /// Makes a size from its sides.
  @inlinable public init(width: Double, height: Double) {
    self.width = width
    self.height = height
  }

  /// No size.
  @inlinable public static var zero: Size { Size(width: 0, height: 0) }

  @inlinable package static func * (a: Size, factor: Double) -> Size {
    Size(width: a.width * factor, height: a.height * factor)
  }
}
