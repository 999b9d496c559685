import Likenesses
import ViewTree

extension ViewReader {
  mutating func readStack() {
    var stack = Stack(
      axis: element["axis"].flatMap(Stack.Axis.init(name:)) ?? .horizontal,
      spacing: element["spacingType"] == "standard" ? 8 : element.length("spacing"),
      alignment: element["alignment"] == "baseline"
        ? .lastBaseline : element["alignment"].flatMap(Stack.Alignment.init(name:)) ?? .fill,
      distribution: element["distribution"].flatMap(Stack.Distribution.init(name:)) ?? .fill)
    let followsBaselines = element.flag("baselineRelativeArrangement") ?? false
    if stack.axis == .vertical {
      stack.isBaselineRelativeArrangement = followsBaselines
      if [.firstBaseline, .lastBaseline].contains(stack.alignment) { stack.alignment = .leading }
    }
    view.ownLayout.stack = stack
    if element.flag("layoutMarginsRelativeArrangement") == true, view.ownLayout.layoutMargins == nil
    {
      view.ownLayout.layoutMargins = EdgeInsets()
    }
  }

  /// What `UIStackView` does for members that hold text, beyond what a scene's stack does.
  mutating func adjustMembers() {
    guard let stack = view.ownLayout.stack else { return }
    let members = Array(zip(view.subviews.indices, element.list("subviews")))
    if stack.alignment == .firstBaseline {
      // A button's padding sticks out above the stack.
      for (index, saved) in members where saved.name == "button" {
        view.subviews[index].ownLayout.alignmentRectInsets.top =
          view.subviews[index].text?.insets.top ?? 0
      }
    }
    let shown = members.filter { !view.subviews[$0.0].isHidden }
    for ((index, saved), (next, neighbour)) in zip(shown, shown.dropFirst()) {
      if stack.isBaselineRelativeArrangement, element["spacingType"] == "standard",
        let font = view.subviews[next].firstFont?.scaled(for: project.canvas.traits.contentSize)
      {
        view.subviews[index].ownLayout.customSpacing = (font.standardLeading * font.size).rounded(
          places: 2)
      }
      let pair = [saved, neighbour]
      let wrapping = pair.count { $0.name == "label" && $0.number("numberOfLines") ?? 1 != 1 }
      guard stack.axis == .horizontal, stack.distribution == .fill, wrapping > 0,
        wrapping + pair.count(where: { $0.name == "button" }) == 2,
        [index, next].allSatisfy({ view.subviews[$0].text?.hasContent == true })
      else { continue }
      // UIKit settles the width of wrapping text so, at this priority.
      view.constrain([
        "\(view.subviews[index].item).width == \(view.subviews[next].item).width @760"
      ])
    }
  }
}

extension View {
  /// The font on its first baseline.
  fileprivate var firstFont: Font? {
    text?.font ?? (layout?.stack == nil ? nil : subviews.first { !$0.isHidden }?.firstFont)
  }
}
