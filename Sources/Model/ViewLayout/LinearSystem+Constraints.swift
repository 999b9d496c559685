import Cassowary
import ViewTree

extension LinearSystem {
  func isRightToLeft(in owner: Int) -> Bool {
    tree.nodes[owner].layout.layoutDirection ?? tree.scene.layoutDirection == .rightToLeft
  }

  mutating func add(_ constraint: Constraint, owner: Int, position: Int) throws {
    func node(named id: String) throws -> Int {
      if let index = tree.nodesByID[id] { return index }
      let hint = id.suggestion(from: tree.nodesByID.keys.sorted())
      throw RenderError(
        .scene, "unknown view \(id.quoted) in \(constraint.text.quoted)" + hint,
        at: tree.place(of: owner, key: "constraints[\(position)]"))
    }
    try tree.budget.spend(1000 + 100 * Double(tree.nodes[owner].depth), on: .layout)
    let first = try node(named: constraint.first.view)
    let second = try constraint.second.map { try node(named: $0.view) }
    // Positions are measured in the nearest common ancestor, which matters under a multiplier.
    let space =
      second.flatMap { $0 == first ? nil : commonAncestor(first, $0) } ?? tree.nodes[first].parent
      ?? first
    let isMirrored =
      isRightToLeft(in: owner)
      && [constraint.first, constraint.second].contains {
        $0?.attribute == .leading || $0?.attribute == .trailing
      }

    var expression =
      try value(of: constraint.first, on: first, in: space, mirrored: isMirrored)
      - constraint.constant
    if let anchor = constraint.second, let second {
      expression =
        try expression - value(of: anchor, on: second, in: space, mirrored: isMirrored)
        * constraint.multiplier
    }
    add(
      expression, constraint.relation, priority: constraint.priority,
      from: .written(constraint.text, owner: owner),
      isCollapsed: tree.nodes[first].isCollapsed
        || second.map { tree.nodes[$0].isCollapsed } == true)
  }

  /// The span of a view's alignment rectangle or of one of its guides, in the coordinates of the
  /// view itself or of an ancestor.
  ///
  /// A mirrored span is measured leftwards from the ancestor's right edge.
  mutating func span(
    of index: Int, guide: Constraint.Guide? = nil, along axis: Axis, in space: Int, mirrored: Bool
  )
    -> Span<Expression>
  {
    var span = Span(
      start: origin(of: index, along: axis, in: space), length: spans[index][axis].length)
    let node = tree.nodes[index]
    if guide == .content {
      span.length = contentLength(of: index, along: axis)
    } else {
      usesGuides = usesGuides || guide != nil
      let own = guide == .margins ? node.margins : node.safeArea
      let insets = axis.ends(of: guide == nil ? node.layout.alignmentRectInsets : own)
      span = Span(
        start: span.start + insets.start, length: span.length - (insets.start + insets.end))
    }
    if mirrored, axis == .horizontal {
      span.start = spans[space][axis].length - span.start - span.length
    }
    return span
  }

  /// Text lies in its view as it is aligned. A stack has the baseline of its end member, and any
  /// other view has its edges.
  func baseline(of index: Int, isFirst: Bool, in space: Int) throws -> Expression {
    let node = tree.nodes[index]
    let members = node.layout.stack == nil ? [] : node.subviews
    func isShown(_ member: Int) -> Bool { !tree.nodes[member].isCollapsed }
    if let member = isFirst ? members.first(where: isShown) : members.last(where: isShown) {
      return try baseline(of: member, isFirst: isFirst, in: space)
    }

    let top = origin(of: index, along: .vertical, in: space)
    let height = spans[index].vertical.length
    let width = spans[index].horizontal.length
    guard let text = node.text else { return isFirst ? top : top + height }
    let metrics =
      try node.textMetrics
      ?? tree.content.measure(text, width: width.terms.isEmpty ? width.constant : nil)
    let share = text.verticalAlignment.share
    let baseline = isFirst ? metrics.firstBaseline : metrics.lastBaseline
    return top + height * share + (baseline - metrics.size.height * share)
  }

  private mutating func value(
    of anchor: Constraint.Anchor, on index: Int, in space: Int, mirrored: Bool
  ) throws
    -> Expression
  {
    let span = span(
      of: index, guide: anchor.guide, along: anchor.attribute.axis, in: space, mirrored: mirrored)
    switch anchor.attribute {
    case .width, .height: return span.length
    case .centerX, .centerY: return span.start + span.length * 0.5
    case .top, .leading: return span.start
    case .bottom, .trailing: return span.start + span.length
    case .left: return mirrored ? span.start + span.length : span.start
    case .right: return mirrored ? span.start : span.start + span.length
    case .firstBaseline, .lastBaseline:
      return try baseline(of: index, isFirst: anchor.attribute == .firstBaseline, in: space)
    }
  }

  private func origin(of index: Int, along axis: Axis, in space: Int) -> Expression {
    var sum = Expression()
    var current = index
    while current != space, let parent = tree.nodes[current].parent {
      sum = spans[current][axis].start + sum
      current = parent
    }
    return sum
  }

  private func commonAncestor(_ first: Int, _ second: Int) -> Int {
    var a = first
    var b = second
    while a != b {
      if tree.nodes[a].depth < tree.nodes[b].depth { swap(&a, &b) }
      a = tree.nodes[a].parent ?? b
    }
    return a
  }
}
