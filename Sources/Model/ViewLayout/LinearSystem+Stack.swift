import Cassowary
import ViewTree

/// The priorities that `UIStackView` gives to its own constraints.
private enum StackPriority {
  static let hiding: Double = 999.25
  static let firstProportion: Double = 999
  /// Ours: a stack that wraps holds its lines, and is one line long if nothing hinders that.
  static let wholeLines: Double = 750, snugLines: Double = 249, oneLine: Double = 100
  static let equalCentering: Double = 149
  static let thinStack: Double = 51
  static let shortStack: Double = 49
  static let thinMember: Double = 25
  /// Ours, below any other: of the members with no natural length, the last takes the slack.
  static let shortSpacer: Double = 0.01
}

extension LinearSystem {
  /// A stack's members and the room that they share, along one axis.
  private struct Row {
    let stack: Stack
    let owner: Int
    let room: Span<Expression>
    let members: [(node: Int, span: Span<Expression>, isHidden: Bool)]

    var visible: [(node: Int, span: Span<Expression>, isHidden: Bool)] {
      members.filter { !$0.isHidden }
    }
  }

  mutating func add(_ stack: Stack, at index: Int) throws {
    let along = row(stack, at: index, axis: stack.axis)
    guard !stack.wraps else {
      return wrap(along, across: row(stack, at: index, axis: stack.axis.across))
    }
    try distribute(along)
    tuckHiddenMembers(along)
    try align(row(stack, at: index, axis: stack.axis.across))
  }

  private mutating func row(_ stack: Stack, at index: Int, axis: Axis) -> Row {
    let node = tree.nodes[index]
    let isRightToLeft = isRightToLeft(in: index)
    let hasMargins = node.layout.layoutMargins != nil
    let room = span(
      of: index, guide: hasMargins ? .margins : nil, along: axis, in: index,
      mirrored: isRightToLeft)
    let members = node.subviews.map {
      (
        $0, span(of: $0, along: axis, in: index, mirrored: isRightToLeft),
        tree.nodes[$0].isCollapsed && !node.isCollapsed
      )
    }
    return Row(stack: stack, owner: index, room: room, members: members)
  }

  private mutating func add(
    _ expression: Expression, _ relation: Constraint.Relation = .equal,
    priority: Double = Constraint.required, in row: Row
  ) {
    add(
      expression, relation, priority: priority, from: .stack(row.owner),
      isCollapsed: tree.nodes[row.owner].isCollapsed, settlesTies: true)
  }

  private mutating func distribute(_ row: Row) throws {
    let members = row.visible
    let spacings = members.dropLast().map {
      tree.nodes[$0.node].layout.customSpacing ?? row.stack.spacing
    }
    guard let first = members.first?.span, let last = members.last?.span else {
      return add(row.room.length, .lessThanOrEqual, priority: StackPriority.thinStack, in: row)
    }
    add(first.start - row.room.start, in: row)
    add(last.end - row.room.end, in: row)
    let pairs = Array(zip(members.map(\.span), members.dropFirst().map(\.span)))
    let gaps = try zip(members, members.dropFirst()).map { before, after in
      guard row.stack.isBaselineRelativeArrangement, row.stack.axis == .vertical else {
        return after.span.start - before.span.end
      }
      return try baseline(of: after.node, isFirst: true, in: row.owner)
        - baseline(of: before.node, isFirst: false, in: row.owner)
    }
    let gapsStretch = [.equalSpacing, .equalCentering].contains(row.stack.distribution)
    // Of equal gaps, only one needs a bound.
    let bounds = Array(zip(gaps, spacings))
    for (gap, spacing) in row.stack.distribution == .equalSpacing ? bounds.prefix(1) : bounds[...] {
      add(gap - spacing, gapsStretch ? .greaterThanOrEqual : .equal, in: row)
    }

    if gapsStretch {
      add(row.room.length, .lessThanOrEqual, priority: StackPriority.shortStack, in: row)
    }

    let natural = members.map { tree.nodes[$0.node].intrinsicLength(row.stack.axis) }
    switch row.stack.distribution {
    case .fill: break
    case .fillEqually:
      for member in members.dropFirst() { add(member.span.length - first.length, in: row) }
    case .equalSpacing:
      for gap in gaps.dropFirst() { add(gap - gaps[0], in: row) }
    case .equalCentering:
      let distances = pairs.map { $1.middle - $0.middle }
      for distance in distances.dropFirst() {
        add(distance - distances[0], priority: StackPriority.equalCentering, in: row)
      }
    case .fillProportionally:
      let total = natural.reduce(spacings.reduce(0, +)) { $0 + ($1 ?? 0) }
      for (position, member) in members.enumerated() where total > 0 {
        guard let length = natural[position] else { continue }
        let priority = max(1, StackPriority.firstProportion - Double(position))
        add(member.span.length - row.room.length * (length / total), priority: priority, in: row)
      }
    }
    for (member, length) in zip(members, natural) where length == nil {
      add(member.span.length, .lessThanOrEqual, priority: StackPriority.shortSpacer, in: row)
    }
  }

  private mutating func wrap(_ row: Row, across: Row) {
    let flow = tree.flows[row.owner] ?? Flow()
    add(
      row.room.length - flow.length, .greaterThanOrEqual, priority: StackPriority.oneLine, in: row)
    add(row.room.length, .lessThanOrEqual, priority: StackPriority.thinStack, in: row)
    add(
      across.room.length - flow.thickness, .greaterThanOrEqual, priority: StackPriority.wholeLines,
      in: row)
    add(
      across.room.length - flow.thickness, .lessThanOrEqual, priority: StackPriority.snugLines,
      in: row)
    let alignment = row.stack.alignment
    let share: Double =
      alignment == .center ? 0.5 : alignment == .bottom || alignment == .trailing ? 1 : 0
    for (member, side) in zip(row.members, across.members.map(\.span)) {
      let place = flow.places[member.node] ?? Flow.Place()
      let spare = Expression(place.lineThickness) - side.length
      add(member.span.start - row.room.start - place.along, in: row)
      add(side.start - across.room.start - place.across - spare * share, in: row)
      add(
        member.span.length - (member.isHidden ? Expression() : row.room.length), .lessThanOrEqual,
        in: row)
      if alignment == .fill {
        add(spare, .lessThanOrEqual, priority: StackPriority.wholeLines, in: row)
      }
      for length in [member.span.length, side.length] {
        add(length, .lessThanOrEqual, priority: StackPriority.thinMember, in: row)
      }
    }
  }

  /// A hidden member has no length, and sits in the middle of the gap that is left.
  private mutating func tuckHiddenMembers(_ row: Row) {
    var previous: Span<Expression>?
    var upcoming = row.visible[...]
    for member in row.members {
      guard member.isHidden else {
        previous = upcoming.removeFirst().span
        continue
      }
      add(
        member.span.length,
        priority: tree.hidingGivesWay ? StackPriority.hiding : Constraint.required, in: row)
      add(
        member.span.start
          - ((previous?.end ?? row.room.start) + (upcoming.first?.span.start ?? row.room.end))
            * 0.5,
        in: row)
    }
  }

  private mutating func align(_ row: Row) throws {
    let alignment = row.stack.alignment
    if alignment != .fill || row.visible.isEmpty {
      add(row.room.length, .lessThanOrEqual, priority: StackPriority.thinStack, in: row)
    }
    var sharedBaseline: Expression?
    for (node, span, isHidden) in row.members {
      let atStart = span.start - row.room.start
      let atEnd = span.end - row.room.end
      switch alignment {
      case .fill:
        add(atStart, in: row)
        add(atEnd, in: row)
        continue
      case .leading, .top: add(atStart, in: row)
      case .trailing, .bottom: add(atEnd, in: row)
      case .center: add(span.middle - row.room.middle, in: row)
      case .firstBaseline, .lastBaseline:
        let line = try baseline(of: node, isFirst: alignment == .firstBaseline, in: row.owner)
        if !isHidden {
          if let sharedBaseline {
            add(line - sharedBaseline, in: row)
          } else {
            sharedBaseline = line
          }
          add(atStart, .greaterThanOrEqual, in: row)
          add(atEnd, .lessThanOrEqual, in: row)
        }
        add(
          alignment == .firstBaseline ? atStart : atEnd, priority: StackPriority.shortSpacer,
          in: row)
      }
      add(span.length - row.room.length, .lessThanOrEqual, in: row)
      add(span.length, .lessThanOrEqual, priority: StackPriority.thinMember, in: row)
    }
  }
}

extension Span<Expression> {
  fileprivate var end: Expression { start + length }
  fileprivate var middle: Expression { start + length * 0.5 }
}
