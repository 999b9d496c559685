/// A die-cut edge around all that is at least half opaque.
public struct Outline: Hashable, Sendable {
  /// The width: in points for a filter, and in output pixels for an export.
  public var width: Double
  /// The colour.
  public var color: Color

  /// Makes an outline.
  public init(width: Double, color: Color = .white) {
    self.width = width
    self.color = color
  }
}
