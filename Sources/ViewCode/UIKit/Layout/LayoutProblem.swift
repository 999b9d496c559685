import Hosting
import ViewLayout
import ViewTree

/// The views whose constraints are tied up with one view's, as a tree of the engine's for its solver.
@MainActor final class LayoutProblem {
  private let root: UIView
  private var members: [UIView] = []
  private var ids: [ObjectIdentifier: String] = [:]
  private var guides: [ObjectIdentifier: [UILayoutGuide]] = [:]
  /// The views and guides that some constraint names.
  private var named: Set<ObjectIdentifier> = []
  private var viewsWithText: [String: UIView] = [:]
  /// Spelling each constraint out is slow, so that waits for a conflict.
  private var spellsOut = false

  init(under root: UIView) {
    self.root = root
    include(root)
    var next = 0
    while next < members.count {
      let view = members[next]
      next += 1
      for subview in view.subviews where !subview.translatesAutoresizingMaskIntoConstraints {
        include(subview)
      }
      for constraint in view.autoLayout.constraints {
        include(constraint.firstItem, constraint.firstAttribute)
        include(constraint.secondItem, constraint.secondAttribute)
      }
    }
  }

  private func include(_ view: UIView) {
    for outer in view.lineage {
      guard ids[ObjectIdentifier(outer)] == nil else { return }
      ids[ObjectIdentifier(outer)] = String(ids.count)
      members.append(outer)
      if outer === root { return }
    }
  }

  private func include(_ item: AnyObject?, _ attribute: NSLayoutConstraint.Attribute) {
    guard let item, let view = view(of: item, attribute) else { return }
    include(view)
    guard named.insert(ObjectIdentifier(item)).inserted, let guide = item as? UILayoutGuide else {
      return
    }
    named.insert(ObjectIdentifier(view))
    guard guide.kind == .free else { return }
    ids[ObjectIdentifier(guide)] = String(ids.count)
    guides[ObjectIdentifier(view), default: []].append(guide)
  }

  private func view(of item: AnyObject, _ attribute: NSLayoutConstraint.Attribute) -> UIView? {
    guard let view = item as? UIView else { return (item as? UILayoutGuide)?.owningView }
    let inner =
      attribute == .firstBaseline
      ? view.forFirstBaselineLayout : attribute == .lastBaseline ? view.forLastBaselineLayout : view
    return inner === view || inner.isDescendant(of: view) ? inner : view
  }

  private func id(_ item: AnyObject) -> String { ids[ObjectIdentifier(item)] ?? "" }

  // MARK: Solving

  /// Leaves each view's box for its superview to apply. A root that is fitted keeps its size where
  /// nothing else settles that.
  func solve(fittingRoot: Bool) {
    let keeping =
      fittingRoot
      ? targets(root.bounds.size, priorities: [.fittingSizeLevel, .fittingSizeLevel]) : nil
    guard let solution = solution(fitting: keeping) else { return }
    for view in members {
      (view.autoLayout.solver, view.autoLayout.isAmbiguous) = (root, solution.isAmbiguous(id(view)))
      view.autoLayout.contentSize = solution.contentSize(of: id(view))
      if view.autoLayout.contentSize != nil { view.layer.sublayersDidChange() }
      for guide in guides[ObjectIdentifier(view)] ?? [] {
        guide.box = solution.box(of: id(guide)) ?? .zero
      }
      let box = view !== root && isSolved(view) ? solution.box(of: id(view)) : nil
      view.autoLayout.box = box
      guard let box, box != view.untransformedFrame else { continue }
      view.autoLayout.isPending = true
      view.superview?.layer.sublayersDidChange()
    }
    guard fittingRoot, let size = solution.box(of: id(root))?.size else { return }
    let box = Rect(origin: root.untransformedFrame.origin, size: size)
    (root.autoLayout.box, root.untransformedFrame) = (box, box)
  }

  func size(fitting target: CGSize, priorities: [UILayoutPriority]) -> CGSize {
    solution(fitting: targets(target, priorities: priorities))?.box(of: id(root)).map {
      CGSize($0.size)
    } ?? root.bounds.size
  }

  /// The engine pulls a root towards nothing at the fitting priority, so a target lies just above that.
  private func targets(_ size: CGSize, priorities: [UILayoutPriority]) -> [Constraint] {
    zip([(Constraint.Attribute.width, size.width), (.height, size.height)], priorities).map {
      side, priority in
      var target = Constraint(
        called: "the target size", Constraint.Anchor(view: id(root), attribute: side.0), .equal, nil
      )
      (target.constant, target.priority) = (
        side.1.native.clamped(to: 0...1e7), max(50.01, priority.value)
      )
      return target
    }
  }

  private func solution(fitting targets: [Constraint]?) -> SolvedLayout? {
    var tree = value(of: root)
    tree.layout?.constraints += targets ?? []
    // Edges are rounded to the pixels of the window.
    let corner = root.lineage.reduce(Point.zero) { $0 + $1.untransformedFrame.origin }
    if targets == nil { tree.frame = Rect(origin: corner, size: root.bounds.size.value) }
    let solution = Host.attempt {
      try SolvedLayout(tree, scale: Host.scale, measuring: self, budget: $0)
    }
    guard let conflicts = solution?.conflicts, !conflicts.isEmpty else { return solution }
    guard !spellsOut else {
      for conflict in conflicts { Host.report("in \(root.summary), \(conflict.message)") }
      return solution
    }
    spellsOut = true
    for view in members { ids[ObjectIdentifier(view)] = "\(view.summary) \(id(view))" }
    return self.solution(
      fitting: targets.map { all in
        all.map { target in
          var renamed = target
          renamed.first.view = id(root)
          return renamed
        }
      })
  }

  // MARK: The engine's values

  /// As in UIKit, a view that nothing speaks of keeps its frame.
  private func isSolved(_ view: UIView) -> Bool {
    guard !view.translatesAutoresizingMaskIntoConstraints else { return false }
    return view.autoLayout.isArranged || named.contains(ObjectIdentifier(view))
      || view is UIStackView
      || max(view.intrinsicContentSize.width, view.intrinsicContentSize.height) >= 0
  }

  private func value(of view: UIView) -> View {
    let isPlacedBySolver = view === root || isSolved(view)
    var value = View(id: id(view), frame: isPlacedBySolver ? nil : view.untransformedFrame)
    var layout = layout(of: view)
    if let label = view.baselineLabel {
      viewsWithText[id(view)] = view
      value.text = Text(id(view))
      value.text?.numberOfLines = label.numberOfLines
    } else if isPlacedBySolver {
      layout.intrinsicContentSize = view.intrinsicContentSize.value
    }
    value.isHidden = view.isHidden
    let stack = view as? UIStackView
    let others = view.subviews.filter {
      !$0.autoLayout.isArranged && ids[ObjectIdentifier($0)] != nil
    }
    value.subviews = ((stack?.arrangedSubviews ?? []) + others).map(self.value)
    layout.stack = stack?.value
    if stack?.isLayoutMarginsRelativeArrangement == false { layout.layoutMargins = nil }
    value.layout = layout
    return value
  }

  private func layout(of view: UIView) -> Layout {
    let state = view.autoLayout
    var layout = Layout(constraints: state.constraints.compactMap(value))
    layout.contentHuggingPriority = Layout.Priorities(
      horizontal: state.hugging[0].value, vertical: state.hugging[1].value)
    layout.contentCompressionResistancePriority = Layout.Priorities(
      horizontal: state.resistance[0].value, vertical: state.resistance[1].value)
    layout.alignmentRectInsets = view.alignmentRectInsets.value
    layout.layoutDirection =
      view.effectiveUserInterfaceLayoutDirection == .rightToLeft ? .rightToLeft : nil
    layout.layoutGuides = guides[ObjectIdentifier(view)]?.map(id) ?? []
    (layout.isArranged, layout.customSpacing) = (
      state.isArranged, UIStackView.points(state.customSpacing)
    )
    // The root brings along all that it inherits.
    layout.layoutMargins = view === root ? view.layoutMargins.value : view.ownMargins
    layout.additionalSafeAreaInsets =
      view === root ? view.safeAreaInsets.value : view.additionalSafeArea
    layout.insetsLayoutMarginsFromSafeArea = view !== root && view.insetsLayoutMarginsFromSafeArea
    layout.preservesSuperviewLayoutMargins = view.preservesSuperviewLayoutMargins
    return layout
  }

  private func value(of constraint: NSLayoutConstraint) -> Constraint? {
    guard let item = constraint.firstItem,
      let first = anchor(item, constraint.firstAttribute, facing: constraint.secondItem)
    else { return nil }
    let second = constraint.secondItem.flatMap {
      anchor($0, constraint.secondAttribute, facing: item)
    }
    guard (constraint.multiplier + constraint.constant).isFinite else {
      Host.report("\(constraint.summary) is left out, because its numbers are not finite")
      return nil
    }
    let relations: [Constraint.Relation] = [.lessThanOrEqual, .equal, .greaterThanOrEqual]
    var value = Constraint(
      called: spellsOut ? constraint.summary : "", first.anchor,
      relations[constraint.relation.rawValue + 1], second?.anchor)
    (value.multiplier, value.priority) = (constraint.multiplier, constraint.priority.value)
    value.constant =
      constraint.constant.native + value.multiplier * (second?.scroll ?? 0) - first.scroll
    return value
  }

  static let attributes: [Constraint.Attribute?] = [
    nil, .left, .right, .top, .bottom, .leading, .trailing, .width, .height, .centerX, .centerY,
    .lastBaseline, .firstBaseline,
    .left, .right, .top, .bottom, .leading, .trailing, .centerX, .centerY,
  ]

  /// To what lies inside a scroll view, its own edges are those of its content, and its guides move
  /// with its offset, which is given as `scroll`.
  private func anchor(
    _ item: AnyObject, _ attribute: NSLayoutConstraint.Attribute, facing other: AnyObject?
  )
    -> (anchor: Constraint.Anchor, scroll: Double)?
  {
    guard let part = Self.attributes[attribute.rawValue], let view = view(of: item, attribute)
    else { return nil }
    let kind =
      (item as? UILayoutGuide)?.kind
      ?? (attribute.rawValue >= NSLayoutConstraint.Attribute.leftMargin.rawValue ? .margins : nil)
    var anchor = Constraint.Anchor(view: id(kind == .free ? item : view), attribute: part)
    anchor.guide =
      kind == .safeArea
      ? .safeArea : kind == .margins ? .margins : kind == .content ? .content : nil
    guard let scrollView = view as? UIScrollView, !part.isSize, kind != .free, kind != .content,
      let inner = other.flatMap({ self.view(of: $0, .left) }), inner !== view,
      inner.isDescendant(of: view)
    else { return (anchor, 0) }
    if kind == nil {
      if part != .centerX, part != .centerY { anchor.guide = .content }
      return (anchor, 0)
    }
    scrollView.holdsFloatingViews = true
    return (
      anchor,
      part.axis == .horizontal
        ? scrollView.contentOffset.x.native : scrollView.contentOffset.y.native
    )
  }
}

/// The solver asks about a label through a text that holds only its id, so that a subclass's own
/// `intrinsicContentSize` counts at each width.
extension LayoutProblem: @preconcurrency ContentMeasuring {
  func measure(_ text: Text, width: Double?) -> TextMetrics {
    guard let view = viewsWithText[text.runs[0].text], let label = view.baselineLabel else {
      return TextMetrics(size: .zero, firstBaseline: 0, lastBaseline: 0)
    }
    view.autoLayout.askedWidth = width
    defer { view.autoLayout.askedWidth = nil }
    let size = view.intrinsicContentSize.value
    let lines = label.metrics(
      width: label.numberOfLines == 1 ? nil : label.preferredMaxLayoutWidth.native.asLimit ?? width,
      lineLimit: label.numberOfLines)
    // Rounding up to a pixel is the engine's to do.
    guard
      view !== label || abs(size.width - lines.size.width) >= 1
        || abs(size.height - lines.size.height) >= 1
    else { return lines }
    let top = (size.height - lines.size.height) / 2
    return TextMetrics(
      size: size, firstBaseline: top + lines.firstBaseline, lastBaseline: top + lines.lastBaseline)
  }

  func measure(_ image: Image) -> Size { .zero }
  func variant(of image: Image, for traits: Traits) -> Image.Variant { (image, false) }
}
