import Likenesses
import ViewTree

extension ViewReader {
  /// Lets a scroll view's content reach as far down as the views with frames in it.
  mutating func readScrolledFrames(_ frames: [Rect]) {
    guard let bottom = frames.map(\.maxY).max(), bottom > 0 else { return }
    view.constrain(["\(view.item).content.height >= \(bottom.compactDescription) @1"])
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
    view.overrideUserInterfaceStyle =
      bar.overrideUserInterfaceStyle ?? view.overrideUserInterfaceStyle
    view.subviews += bar.subviews
    view.ownLayout.constraints += bar.ownLayout.constraints
    let heights = ["tabBar": 49, "navigationBar": bars.navigationHeight]
    view.ownLayout.intrinsicContentSize = .height(heights[element.name] ?? 44)
  }
}
