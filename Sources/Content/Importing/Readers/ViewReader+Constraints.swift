import Likenesses
import ViewTree

extension ViewReader {
  mutating func readConstraints() {
    for constraint in element.list("constraints").compactMap(constraint) {
      written.append(constraint)
    }
  }

  /// A constraint on a view that a size class has taken out goes with it.
  func constraint(_ saved: Element) -> Constraint? {
    do {
      return try text(of: saved).map { text throws(RenderError) in try Constraint(text) }
    } catch {
      saved.fail(error)
      return nil
    }
  }

  private var written: [Constraint] {
    get { view.ownLayout.constraints }
    _modify {
      var layout = view.layout.take() ?? Layout()
      defer { view.layout = layout }
      yield &layout.constraints
    }
  }

  private func text(of constraint: Element) -> String? {
    let owner = ViewNames.Item(view: element)
    guard let first = constraint["firstItem"].map({ names.items[$0] }) ?? owner else { return nil }
    let second = constraint["secondItem"].flatMap { names.items[$0] }
    guard second != nil || constraint["secondItem"] == nil else { return nil }

    let relation =
      ["lessThanOrEqual": "<=", "greaterThanOrEqual": ">="][constraint["relation"] ?? ""] ?? "=="
    let constant = constraint.length("constant")
    let right = second.map { item in
      factor(of: constraint) + anchor(constraint["secondAttribute"], of: item, meeting: first)
        + constant.asTerm
    }
    let priority = max(constraint.number("priority") ?? 1000, 0.1)
    return [
      anchor(constraint["firstAttribute"], of: first, meeting: second), relation,
      right ?? constant.compactDescription,
      priority < 1000 ? "@" + priority.compactDescription : nil,
    ].compactMap { $0 }.joined(separator: " ")
  }

  /// Xcode writes `0.66`, `4:1` or `1/3`.
  private func factor(of constraint: Element) -> String {
    guard let text = constraint["multiplier"] else { return "" }
    let terms = text.split { $0 == ":" || $0 == "/" }.map { Double($0.trimmed) }
    let numbers = terms.compactMap { $0?.isFinite == true ? $0?.rounded(places: 6) : nil }
    let isValid = numbers.count == terms.count && (1...2).contains(numbers.count)
    guard constraint.checked(text, as: "a multiplier", isValid ? numbers : nil) != nil,
      numbers[0] != (numbers.count == 2 ? numbers[1] : 1)
    else { return "" }
    return numbers.map(\.compactDescription).joined(separator: " / ") + " * "
  }

  private func anchor(_ saved: String?, of item: ViewNames.Item, meeting other: ViewNames.Item?)
    -> String
  {
    var attribute = saved == "baseline" ? "lastBaseline" : saved ?? ""
    var guide = ""
    if let suffix = ["WithinMargins", "Margin"].first(where: attribute.hasSuffix) {
      attribute.removeLast(suffix.count)
      guide = "margins."
    }
    let isEdge = ["left", "right", "leading", "trailing", "top", "bottom"].contains(attribute)
    switch (item.guide, attribute) {
    case ("safeArea", _): guide = "safeArea."
    case ("contentLayoutGuide", _): guide = "content."
    // The bars' guides, and the keyboard's while it is down, end where the safe area does.
    case ("top", "bottom"): attribute = "safeArea.top"
    case ("bottom", "top"), ("keyboard", "top"): attribute = "safeArea.bottom"
    case (nil, _) where isEdge && guide.isEmpty && item.view.isScrollView:
      // To what lies inside, a scroll view's edges are its content's.
      if other?.view.ancestors.contains(where: { $0 === item.view }) == true { guide = "content." }
    default: break
    }
    return "\(names[item.view].asItem).\(guide)\(attribute)"
  }
}
