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
    if stack.axis == .vertical {
      stack.isBaselineRelativeArrangement = element.flag("baselineRelativeArrangement") ?? false
      if [.firstBaseline, .lastBaseline].contains(stack.alignment) { stack.alignment = .leading }
    }
    view.ownLayout.stack = stack
    if element.flag("layoutMarginsRelativeArrangement") == true, view.ownLayout.layoutMargins == nil
    {
      view.ownLayout.layoutMargins = EdgeInsets()
    }
  }

  /// A collection's cells stay where Xcode's layout put them.
  mutating func readCollection() {
    let headers = [element.child("sectionHeaderView"), element.child("sectionFooterView")]
      .compactMap { $0 }
    view.subviews += (element.list("cells") + headers).map { read($0, placing: .byItself) }
  }

  /// The view that fills a collection's cell or a visual effect.
  mutating func readContentView() {
    guard let content = element.child("contentView") else { return }
    view.add(read(content, placing: .byParent), View.sides("leading", "trailing", "top", "bottom"))
  }

  mutating func readBar() {
    let bars = Bars(project: project, tint: tint)
    let id = view.id ?? ""
    let items = element.list("items")
    let bar =
      switch element.name {
      case "navigationBar": bars.navigationBar(id, style: element, item: items.last, isOpaque: true)
      case "toolbar": bars.toolbar(id, style: element, items: items)
      default: bars.tabBar(id, style: element, items: items, selected: nil)
      }
    view.backgroundColor = bar.backgroundColor
    view.subviews += bar.subviews
    view.ownLayout.constraints += bar.ownLayout.constraints
    view.ownLayout.intrinsicContentSize = .height(element.name == "tabBar" ? 49 : 44)
  }
}
