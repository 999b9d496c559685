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

extension EdgeInsets {
  package init(all inset: Double) { self.init(x: inset, y: inset) }

  /// `x` on the left and the right, and `y` above and below.
  package init(x: Double, y: Double) { self.init(top: y, left: x, bottom: y, right: x) }

  package func combined(with other: EdgeInsets, by combine: (Double, Double) -> Double)
    -> EdgeInsets
  {
    EdgeInsets(
      top: combine(top, other.top), left: combine(left, other.left),
      bottom: combine(bottom, other.bottom), right: combine(right, other.right))
  }
}
