/// A wish that an expression be 0, with a priority for each way of missing it.
///
/// An equality has the same priority both ways, and an inequality has none on one side. An
/// intrinsic size has its hugging priority above and its resistance below. A higher priority wins
/// outright.
package struct Requirement: Sendable {
  /// What should be 0.
  package var expression: Expression
  /// The priority of not being above 0.
  package var above: Double
  /// The priority of not being below 0.
  package var below: Double
  /// Whether its place in the order is meant to settle ties, so that such a tie is no ambiguity.
  package var settlesTies: Bool

  /// The priority that may never be missed.
  package static let required: Double = .infinity
  /// The priority of a side that does not matter.
  package static let free: Double = 0

  package init(_ expression: Expression, above: Double, below: Double, settlesTies: Bool = false) {
    self.expression = expression
    self.above = above
    self.below = below
    self.settlesTies = settlesTies
  }

  var isRequiredEquality: Bool { above == Self.required && below == Self.required }

  var isInequality: Bool { above == Self.free || below == Self.free }
}
