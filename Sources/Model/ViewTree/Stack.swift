/// How a `UIStackView` arranges its subviews.
public struct Stack: Equatable, Sendable {
  /// A direction on the screen.
  public enum Axis: String, CaseIterable, Sendable {
    case horizontal, vertical
  }

  /// Where the subviews lie across the axis. `top` is `leading` and `bottom` is `trailing`, as in
  /// UIKit.
  public enum Alignment: String, CaseIterable, Sendable {
    case fill, leading, top, center, trailing, bottom, firstBaseline, lastBaseline
  }

  /// How the subviews share the length of the axis.
  public enum Distribution: String, CaseIterable, Sendable {
    case fill, fillEqually, fillProportionally, equalSpacing, equalCentering
  }

  /// The direction in which the subviews follow each other.
  public var axis: Axis
  /// The gap between subviews, in points: the least gap under `equalSpacing` and `equalCentering`.
  public var spacing: Double
  /// Where the subviews lie across the axis.
  public var alignment: Alignment
  /// How the subviews share the length of the axis.
  public var distribution: Distribution
  /// Whether, in a column, `spacing` runs from each last baseline to the next first one.
  public var isBaselineRelativeArrangement = false
  /// Whether subviews keep their own sizes, and go on in a further line where one is full.
  public var wraps = false
  /// The gap between those lines; by default, `spacing`.
  public var lineSpacing: Double?

  /// Makes a stack, with UIKit's defaults.
  public init(
    axis: Axis = .horizontal, spacing: Double = 0, alignment: Alignment = .fill,
    distribution: Distribution = .fill
  ) {
    self.axis = axis
    self.spacing = spacing
    self.alignment = alignment
    self.distribution = distribution
  }
}
