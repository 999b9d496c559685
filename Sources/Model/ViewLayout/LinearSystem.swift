import Cassowary
import ViewTree

/// The variables and requirements that one pass of layout hands to the solver.
struct LinearSystem {
  /// Where a requirement comes from, for the message about a conflict.
  enum Origin {
    case written(String, owner: Int)
    case stack(Int)
    case intrinsicSize(Int)
    case positiveSize(Int)

    /// In a conflict, the most willing gives way. A label that is too wide can then wrap.
    var willingness: Int {
      switch self {
      case .positiveSize: 0
      case .stack: 1
      case .written: 2
      case .intrinsicSize: 3
      }
    }
  }

  let tree: LayoutTree
  /// Each node's start within its superview, and its length. Scrolling is left out, so it moves
  /// solved views too.
  private(set) var spans: [PerAxis<Span<Expression>>] = []
  private(set) var variables: [(node: Int, name: String)] = []
  private(set) var requirements: [Requirement] = []
  private(set) var origins: [Origin] = []
  var usesGuides = false
  private(set) var contentSizes: [Int: PerAxis<Expression>] = [:]

  /// `UILayoutPriority.fittingSizeLevel`.
  private static let fittingPriority: Double = 50
  /// What is required inside a hidden member of a stack gives way to the hiding.
  private static let collapsedPriority: Double = 999.5
  private static let brokenPriority: Double = 999.75
  /// Content that nothing gives a size is as large as its view.
  private static let idleContentPriority: Double = 0.02

  init(_ tree: LayoutTree, window: Size?) throws {
    self.tree = tree
    for index in tree.nodes.indices {
      spans.append(
        PerAxis(
          span(of: index, along: .horizontal, window: window),
          span(of: index, along: .vertical, window: window)))
    }
    for (index, node) in tree.nodes.enumerated() {
      for (position, constraint) in node.layout.constraints.enumerated() {
        try add(constraint, owner: index, position: position)
      }
    }
    // Ties go to the earlier requirement, and UIKit stretches or squeezes the first of two equal
    // views.
    for index in tree.nodes.indices.reversed() { addIntrinsicSize(of: index) }
    for (index, node) in tree.nodes.enumerated() {
      if let stack = node.layout.stack { try add(stack, at: index) }
    }
  }

  /// Adds `expression relation 0` at one of UIKit's priorities.
  mutating func add(
    _ expression: Expression, _ relation: Constraint.Relation,
    priority: Double = Constraint.required, from origin: Origin, isCollapsed: Bool = false,
    settlesTies: Bool = false
  ) {
    let strength = Self.strength(priority, isCollapsed: isCollapsed)
    let above = relation == .greaterThanOrEqual ? Requirement.free : strength
    let below = relation == .lessThanOrEqual ? Requirement.free : strength
    requirements.append(
      Requirement(expression, above: above, below: below, settlesTies: settlesTies))
    origins.append(origin)
  }

  /// Lets one of some requirements that conflict give way to the others, and tells which.
  mutating func breakOne(of conflict: [Int]) -> Origin? {
    let hard = conflict.filter { max(requirements[$0].above, requirements[$0].below).isInfinite }
    guard
      let index = hard.max(by: { (origins[$0].willingness, $0) < (origins[$1].willingness, $1) })
    else { return nil }
    requirements[index].above = min(requirements[index].above, Self.brokenPriority)
    requirements[index].below = min(requirements[index].below, Self.brokenPriority)
    return origins[index]
  }

  /// The length of a view's `content` guide.
  mutating func contentLength(of index: Int, along axis: Axis) -> Expression {
    if let known = contentSizes[index] { return known[axis] }
    let size = PerAxis(variable("content width", of: index), variable("content height", of: index))
    contentSizes[index] = size
    for axis in Axis.allCases {
      add(
        size[axis] - spans[index][axis].length, .equal, priority: Self.idleContentPriority,
        from: .positiveSize(index), settlesTies: true)
    }
    return size[axis]
  }

  private static func strength(_ priority: Double, isCollapsed: Bool) -> Double {
    priority < Constraint.required
      ? priority : isCollapsed ? collapsedPriority : Requirement.required
  }

  private mutating func span(of index: Int, along axis: Axis, window: Size?) -> Span<Expression> {
    let node = tree.nodes[index]
    let container =
      node.parent.map { spans[$0][axis].length }
      ?? axis.length(ofWindow: window).map { Expression($0) }
    if let container, let span = node.span(along: axis, in: container) { return span }

    let length = variable(axis == .horizontal ? "width" : "height", of: index)
    add(length, .greaterThanOrEqual, from: .positiveSize(index))
    guard container == nil || node.isFitting else {
      return Span(
        start: variable(axis == .horizontal ? "x position" : "y position", of: index),
        length: length)
    }
    add(
      length, .lessThanOrEqual, priority: Self.fittingPriority, from: .positiveSize(index),
      settlesTies: true)
    let start = node.start(along: axis, in: container ?? Expression(), length: length)
    return Span(start: start, length: length)
  }

  private mutating func variable(_ name: String, of node: Int) -> Expression {
    variables.append((node, name))
    return Expression(variable: variables.count - 1)
  }

  private mutating func addIntrinsicSize(of index: Int) {
    let node = tree.nodes[index]
    let hugging = node.layout.contentHuggingPriority
    let resistance = node.layout.contentCompressionResistancePriority
    for axis in Axis.allCases where !node.isCollapsed {
      let length = spans[index][axis].length
      guard let natural = node.intrinsicLength(axis), !length.terms.isEmpty else { continue }
      requirements.append(
        Requirement(
          length - natural,
          above: Self.strength(
            PerAxis(hugging.horizontal, hugging.vertical)[axis], isCollapsed: false),
          below: Self.strength(
            PerAxis(resistance.horizontal, resistance.vertical)[axis], isCollapsed: false),
          settlesTies: node.layout.isArranged
            && node.parent.flatMap { tree.nodes[$0].layout.stack } != nil))
      origins.append(.intrinsicSize(index))
    }
  }
}
