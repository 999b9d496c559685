import Hosting
import ViewLayout
import ViewTree

/// Live views and constraints as the engine's values.
extension LayoutProblem {
  /// As in UIKit, a view that nothing speaks of keeps its frame.
  func isSolved(_ view: UIView) -> Bool {
    guard !view.translatesAutoresizingMaskIntoConstraints else { return false }
    return view.autoLayout.isArranged || named.contains(ObjectIdentifier(view))
      || view is UIStackView
      || max(view.intrinsicContentSize.width, view.intrinsicContentSize.height) >= 0
  }

  func value(of view: UIView) -> View {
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
