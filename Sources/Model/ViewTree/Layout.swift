/// A view's part in Auto Layout and autoresizing.
public struct Layout: Equatable, Sendable {
  /// One priority, from 1 to 1000, for each axis.
  public struct Priorities: Equatable, Sendable {
    /// The priority along each axis.
    public var horizontal, vertical: Double

    /// Makes a pair of priorities.
    public init(horizontal: Double, vertical: Double) {
      self.horizontal = horizontal
      self.vertical = vertical
    }
  }

  /// Constraints on any views of the scene.
  public var constraints: [Constraint]
  /// Arranges all subviews in a row or a column.
  public var stack: Stack?
  /// What changes, in a view with geometry, when its superview's size does.
  public var autoresizingMask: AutoresizingMask
  /// The natural size, in place of the text's or image's. A negative side is none.
  public var intrinsicContentSize: Size?
  /// How strongly the view resists being larger than its natural size.
  public var contentHuggingPriority = Priorities(horizontal: 250, vertical: 250)
  /// How strongly the view resists being smaller than its natural size.
  public var contentCompressionResistancePriority = Priorities(horizontal: 750, vertical: 750)
  /// The insets of the `margins` guide within the safe area: 8 points by default, 0 in a stack.
  public var layoutMargins: EdgeInsets?
  /// Whether the margins lie within the safe area.
  public var insetsLayoutMarginsFromSafeArea = true
  /// Whether the margins grow to cover as much of the superview's as the view overlaps.
  public var preservesSuperviewLayoutMargins = false
  /// Whether the side margins grow to keep the room between them at a readable width.
  public var layoutMarginsFollowReadableWidth = false
  /// The width at which a label's text is measured, whatever width it gets.
  public var preferredMaxLayoutWidth: Double?
  /// What bars cover of the view, beyond what it inherits.
  public var additionalSafeAreaInsets = EdgeInsets()
  /// How far inside the frame the rectangle lies that constraints and stacks place.
  public var alignmentRectInsets = EdgeInsets()
  /// The ids of rectangles inside the view that constraints place and nothing draws, as `UILayoutGuide`s.
  public var layoutGuides: [String] = []
  /// Whether the stack that holds the view arranges it.
  public var isArranged = true
  /// The gap after the view in its stack, in place of the stack's `spacing`.
  public var customSpacing: Double?
  /// Which side `leading` is in the view's own stack and constraints, in place of the scene's.
  public var layoutDirection: LayoutDirection?

  /// Makes a layout.
  public init(
    constraints: [Constraint] = [], stack: Stack? = nil, autoresizingMask: AutoresizingMask = []
  ) {
    self.constraints = constraints
    self.stack = stack
    self.autoresizingMask = autoresizingMask
  }
}

/// The lengths that give way when a superview's size changes, as `UIView.AutoresizingMask`.
public struct AutoresizingMask: OptionSet, Hashable, Sendable {
  /// One bit for each length.
  public let rawValue: UInt8

  /// Makes a mask from its bits.
  public init(rawValue: UInt8) { self.rawValue = rawValue }

  /// The gap to the left.
  public static let flexibleLeftMargin = AutoresizingMask(rawValue: 1)
  /// The width.
  public static let flexibleWidth = AutoresizingMask(rawValue: 2)
  /// The gap to the right.
  public static let flexibleRightMargin = AutoresizingMask(rawValue: 4)
  /// The gap above.
  public static let flexibleTopMargin = AutoresizingMask(rawValue: 8)
  /// The height.
  public static let flexibleHeight = AutoresizingMask(rawValue: 16)
  /// The gap below.
  public static let flexibleBottomMargin = AutoresizingMask(rawValue: 32)

  /// What a scene calls each length.
  package static let names: [(name: String, member: AutoresizingMask)] = [
    ("flexibleLeftMargin", .flexibleLeftMargin), ("flexibleWidth", .flexibleWidth),
    ("flexibleRightMargin", .flexibleRightMargin), ("flexibleTopMargin", .flexibleTopMargin),
    ("flexibleHeight", .flexibleHeight), ("flexibleBottomMargin", .flexibleBottomMargin),
  ]
}
