/// An Auto Layout constraint, such as `"a.width <= 0.5 * b.width - 8 @750"`.
public struct Constraint: Equatable, Sendable {
  package enum Attribute: String, CaseIterable, Sendable {
    case left, right, top, bottom, leading, trailing, width, height, centerX, centerY, firstBaseline, lastBaseline

    package var axis: Stack.Axis {
      switch self {
      case .left, .right, .leading, .trailing, .width, .centerX: .horizontal
      case .top, .bottom, .height, .centerY, .firstBaseline, .lastBaseline: .vertical
      }
    }

    package var isSize: Bool { self == .width || self == .height }
  }

  package enum Guide: String, CaseIterable, Sendable {
    case safeArea, margins
  }

  package struct Anchor: Equatable, Sendable {
    package var view: String
    package var guide: Guide?
    package var attribute: Attribute
  }

  package enum Relation: Sendable {
    case equal, atMost, atLeast
  }

  /// The constraint as it was written.
  public let text: String

  package var first: Anchor
  package var relation: Relation
  package var second: Anchor?
  package var multiplier: Double = 1
  package var constant: Double = 0
  package var priority = Constraint.required

  package static let required: Double = 1000

  /// Reads a constraint.
  public init(_ text: String) throws(RenderError) {
    var scanner = ConstraintScanner(text)
    self.text = text
    first = try scanner.anchor()
    relation = try scanner.relation()
    var sign = scanner.sign() ?? 1
    while true {
      let term = try scanner.term()
      if let anchor = term.anchor {
        guard second == nil else { throw scanner.failure("at most one view on the right") }
        (second, multiplier) = (anchor, sign * term.factor)
      } else {
        constant += sign * term.factor
      }
      guard let next = scanner.sign() else { break }
      sign = next
    }
    priority = try scanner.priorityAndEnd()
    guard multiplier.isFinite, constant.isFinite else { throw scanner.failure("smaller numbers") }
    if let other = second?.attribute, !other.isSize, !first.attribute.isSize, other.axis != first.attribute.axis {
      throw RenderError(.scene, "\(text.quoted) ties a horizontal position to a vertical one")
    }
  }
}
