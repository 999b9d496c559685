/// An Auto Layout constraint, such as `"a.width <= 0.5 * b.width - 8 @750"`.
public struct Constraint: Equatable, Sendable {
  /// A length or a position of a view.
  public enum Attribute: String, CaseIterable, Sendable {
    case left, right, top, bottom, leading, trailing, width, height, centerX, centerY,
      firstBaseline, lastBaseline

    package var axis: Stack.Axis {
      switch self {
      case .left, .right, .leading, .trailing, .width, .centerX: .horizontal
      case .top, .bottom, .height, .centerY, .firstBaseline, .lastBaseline: .vertical
      }
    }

    /// Whether it is a length, not a position.
    package var isSize: Bool { self == .width || self == .height }
  }

  /// A rectangle inside a view.
  public enum Guide: String, CaseIterable, Sendable {
    case safeArea, margins
    /// What a scroll view scrolls over. It starts at the origin, and constraints give it its size.
    case content
  }

  /// One side of a constraint.
  package struct Anchor: Equatable, Sendable {
    package var view: String
    /// The guide, in place of the view's own edges.
    package var guide: Guide?
    package var attribute: Attribute

    package init(view: String, guide: Guide? = nil, attribute: Attribute) {
      (self.view, self.guide, self.attribute) = (view, guide, attribute)
    }
  }

  /// How the two sides compare.
  public enum Relation: String, Sendable {
    case equal = "=="
    case lessThanOrEqual = "<="
    case greaterThanOrEqual = ">="
  }

  /// The constraint as it was written.
  public let text: String

  package var first: Anchor
  /// How it compares to `multiplier` × `second` + `constant`.
  package var relation: Relation
  /// The view on the right side, if there is one.
  package var second: Anchor?
  /// What `second` is multiplied by.
  package var multiplier: Double = 1
  /// What is added on the right side.
  package var constant: Double = 0
  /// The priority runs from 1 to 1000.
  package var priority = Constraint.required

  /// The priority that may never be missed.
  package static let required: Double = 1000

  /// Makes a constraint as `NSLayoutConstraint` does. The items are ids of views, and `guide` is a
  /// rectangle inside the second one.
  public init(
    item: String, attribute: Attribute, relatedBy relation: Relation = .equal,
    toItem other: String? = nil, guide: Guide? = nil, attribute otherAttribute: Attribute? = nil,
    multiplier: Double = 1, constant: Double = 0, priority: Double = 1000
  ) throws(RenderError) {
    let part = (guide.map { $0.rawValue + "." } ?? "") + (otherAttribute ?? attribute).rawValue
    let term = other.map { "\(multiplier.compactDescription) * '\($0)'.\(part) + " } ?? ""
    let end = "\(constant.compactDescription) @\(priority.compactDescription)"
    try self.init("'\(item)'.\(attribute.rawValue) \(relation.rawValue) \(term)\(end)")
  }

  /// Makes a constraint that is only solved, and never written. `text` is what messages call it.
  package init(called text: String, _ first: Anchor, _ relation: Relation, _ second: Anchor?) {
    (self.text, self.first, self.relation, self.second) = (text, first, relation, second)
  }

  /// The same between views of other names. Messages still show it as it was written.
  package func renaming(_ new: (String) -> String) -> Constraint {
    var renamed = self
    renamed.first.view = new(first.view)
    if let other = second?.view { renamed.second?.view = new(other) }
    return renamed
  }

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
        second = anchor
        multiplier = sign * term.factor
      } else {
        constant += sign * term.factor
      }
      guard let next = scanner.sign() else { break }
      sign = next
    }
    priority = try scanner.priorityAndEnd()
    guard multiplier.isFinite, constant.isFinite else { throw scanner.failure("smaller numbers") }
    if let other = second?.attribute, !other.isSize, !first.attribute.isSize,
      other.axis != first.attribute.axis
    {
      throw RenderError(.scene, "\(text.quoted) ties a horizontal position to a vertical one")
    }
  }
}
