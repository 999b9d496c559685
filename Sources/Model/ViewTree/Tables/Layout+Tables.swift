extension Layout {
  /// A view's keys for its layout.
  static let table = Table(
    blank: Layout(),
    [
      Property(
        "autoresizingMask", \.autoresizingMask, .options(AutoresizingMask.names),
        "What gives way when the superview's size changes"),
      Property(
        "constraints", \.constraints, .list(.constraint), "Constraints on any views, by their ids"
      ).written(),
      Property(
        "stack", \.stack, .optional(.object(Stack.table)), "Arranges the subviews as UIStackView"),
      Property(
        "intrinsicContentSize", \.intrinsicContentSize, .optional(.size),
        "The natural size; a side of -1 is none"),
      Property(
        "contentHuggingPriority", \.contentHuggingPriority, .priorities,
        "How strongly the view resists growing, horizontally and vertically"),
      Property(
        "contentCompressionResistancePriority", \.contentCompressionResistancePriority, .priorities,
        "How strongly the view resists shrinking, horizontally and vertically"),
      Property(
        "layoutMargins", \.layoutMargins, .optional(.insets), "The insets of the margins guide"),
      Property(
        "insetsLayoutMarginsFromSafeArea", \.insetsLayoutMarginsFromSafeArea, .boolean,
        "Whether the margins lie within the safe area"),
      Property(
        "preservesSuperviewLayoutMargins", \.preservesSuperviewLayoutMargins, .boolean,
        "Whether the margins cover the superview's too"),
      Property(
        "layoutMarginsFollowReadableWidth", \.layoutMarginsFollowReadableWidth, .boolean,
        "Whether the side margins keep lines at a readable width"),
      Property(
        "preferredMaxLayoutWidth", \.preferredMaxLayoutWidth, .optional(.positive),
        "The width at which the text is measured"),
      Property(
        "additionalSafeAreaInsets", \.additionalSafeAreaInsets, .insets,
        "What bars cover of the view"),
      Property(
        "alignmentRectInsets", \.alignmentRectInsets, .insets,
        "How far inside the frame constraints take hold"),
      Property(
        "layoutGuides", \.layoutGuides, .list(.string),
        "Ids of rectangles that only constraints see"),
      Property("arranged", \.isArranged, .boolean, "Whether the stack around the view arranges it"),
      Property(
        "customSpacing", \.customSpacing, .optional(.number), "The gap after the view in its stack"),
      Property(
        "semanticContentAttribute", \.layoutDirection, .direction,
        "Which side leading is in its own stack and constraints"),
    ])
}

extension Stack {
  /// The keys of `stack`.
  package static let table = Table(
    blank: Stack(),
    [
      Property("axis", \.axis, .name, "The direction in which the subviews follow each other")
        .written(), Property("spacing", \.spacing, .number, "The gap between subviews"),
      Property("alignment", \.alignment, .name, "Where the subviews lie across the axis"),
      Property("distribution", \.distribution, .name, "How the subviews share the axis"),
      Property(
        "baselineRelativeArrangement", \.isBaselineRelativeArrangement, .boolean,
        "Whether a column's spacing lies between baselines"),
      Property("wraps", \.wraps, .boolean, "Whether the subviews go on in further lines"),
      Property("lineSpacing", \.lineSpacing, .optional(.number), "The gap between those lines"),
    ],
    rule: { stack in
      let alignsBaselines = stack.alignment == .firstBaseline || stack.alignment == .lastBaseline
      if stack.wraps, alignsBaselines || stack.distribution != .fill {
        return .error(
          "a stack that wraps takes no distribution, and aligns no baselines", at: "wraps")
      }
      guard alignsBaselines, stack.axis == .vertical else { return nil }
      return .error("only a horizontal stack can align baselines", at: "alignment")
    })
}

extension Form<LayoutDirection?> {
  fileprivate static var direction: Form {
    choice([
      ("unspecified", nil), ("forceLeftToRight", .leftToRight), ("forceRightToLeft", .rightToLeft),
    ])
  }
}

extension Form<Constraint> {
  fileprivate static var constraint: Form {
    Form(
      schema: { Schema.text.adding(["examples": ["title.leading == card.leading + 16"]]) },
      read: { source throws(RenderError) in
        guard let text = source.literalString else {
          throw source.expected("a constraint, such as \"a.left == b.right + 8\"")
        }
        do throws(RenderError) {
          return try Constraint(text)
        } catch {
          throw source.failure(error.diagnostic.message)
        }
      },
      write: { .string($0.text) })
  }
}

extension Form<Layout.Priorities> {
  fileprivate static var priorities: Form {
    Form(
      schema: { Schema.tuple("horizontal", "vertical") },
      read: { source throws(RenderError) in try source.priorities() },
      write: { JSONValue(numbers: [$0.horizontal, $0.vertical]) }
    ).requiring("priorities from 1 to 1000") { priorities in
      [priorities.horizontal, priorities.vertical].allSatisfy {
        $0 > 0 && $0 <= Constraint.required
      }
    }
  }
}
