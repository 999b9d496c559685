/// Distances inwards from the edges of a rectangle, as `UIEdgeInsets`.
public struct EdgeInsets: Hashable, Sendable {
  /// The distance from each edge, in points.
  public var top, left, bottom, right: Double

  /// Makes insets; an edge that is left out is 0.
  public init(top: Double = 0, left: Double = 0, bottom: Double = 0, right: Double = 0) {
    self.top = top
    self.left = left
    self.bottom = bottom
    self.right = right
  }
}
