import Likenesses
import ViewTree

extension Screen {
  /// One bar, with the room that it takes beyond the safe area.
  private typealias Bar = (view: View, height: Double, style: Element?)

  /// The content among the bars that its storyboard puts it in, or that Xcode simulates. Nil if
  /// there are none.
  func addingBars(to content: View, in project: Project) -> View? {
    let bars = Bars(project: project, tint: project.tint)
    let top = navigationBar(by: bars)
    let bottom = [tabBar(by: bars), toolbar(by: bars)].compactMap { $0 }
    guard top != nil || !bottom.isEmpty else { return nil }

    var page = content
    var screen = View(id: "ui-screen", backgroundColor: .system("systemBackground"))
    var ends = ["top": "ui-screen.top", "bottom": "ui-screen.bottom"]
    if let top {
      let edge = "$0.bottom == $1.safeArea.top\(top.height.asTerm)"
      screen.add(top.view, View.sides("leading", "trailing", "top") + [edge])
      if extends(under: top, at: "top") {
        page.ownLayout.additionalSafeAreaInsets.top = top.height
      } else {
        ends["top"] = top.view.item + ".bottom"
      }
    }
    var (below, taken) = ("$1.bottom", 0.0)
    for bar in bottom {
      taken += bar.height
      let edges = ["$0.bottom == \(below)", "$0.top == $1.safeArea.bottom\((-taken).asTerm)"]
      screen.add(bar.view, View.sides("leading", "trailing") + edges)
      below = bar.view.item + ".top"
    }
    if bottom.allSatisfy({ extends(under: $0, at: "bottom") }) {
      page.ownLayout.additionalSafeAreaInsets.bottom = taken
    } else {
      ends["bottom"] = below
    }
    screen.constrain(
      ends.sorted(by: >).map { "\(page.item).\($0) == \($1)" }
        + View.sides(of: page.item, to: "ui-screen", "leading", "trailing"))
    screen.subviews.insert(page, at: 0)
    return screen
  }

  private func extends(under bar: Bar, at edge: String) -> Bool {
    let isWanted = controller?.child("edgesForExtendedLayout").map { $0.flag(edge) == true } ?? true
    let isOpaque = bar.style?.flag("translucent") == false
    return isWanted && (!isOpaque || controller?.flag("extendedLayoutIncludesOpaqueBars") == true)
  }

  private func navigationBar(by bars: Bars) -> Bar? {
    let navigation = containers?.navigation
    let isShown = navigation != nil && navigation?.flag("navigationBarHidden") != true
    let style = isShown ? navigation?.child("navigationBar") : simulatedBar(at: "Top")
    guard isShown || style != nil else { return nil }
    let item = controller?.child("navigationItem")
    let isLarge = style?.flag("largeTitles") == true && item?["largeTitleDisplayMode"] != "never"
    let back = containers?.previous.map { previous in
      let own = previous.child("navigationItem")
      return own?.child("backBarButtonItem")?.string("title") ?? own?.string("title")
        ?? previous["title"] ?? "Back"
    }
    let view = bars.navigationBar(
      "ui-navigation", style: style, item: item, title: controller?["title"], isLarge: isLarge,
      back: back)
    for name in style?.unreadSettings ?? [] { bars.project.omissions.add(.setting, name) }
    let prompt = item?.string("prompt") != nil || style?.flag("prompted") == true
    return (view, bars.navigationHeight + (isLarge ? 52 : 0) + (prompt ? 34 : 0), style)
  }

  private func tabBar(by bars: Bars) -> Bar? {
    if let tabs = containers?.tabs {
      let selected = tabs.items.firstIndex { $0 === tabs.selected }
      let items = tabs.items.map { $0.child("tabBarItem") }
      return (
        bars.tabBar("ui-tabs", style: tabs.bar, items: items, selected: selected), 49, tabs.bar
      )
    }
    guard let style = simulatedBar(at: "Bottom"), style.name == "simulatedTabBarMetrics" else {
      return nil
    }
    let items = [controller?.child("tabBarItem")].filter { $0 != nil }
    return (bars.tabBar("ui-tabs", style: style, items: items, selected: 0), 49, style)
  }

  /// Xcode takes items only for a toolbar that shows.
  private func toolbar(by bars: Bars) -> Bar? {
    let items = controller?.list("toolbarItems") ?? []
    let simulated = simulatedBar(at: "Bottom").flatMap {
      $0.name == "simulatedToolbarMetrics" ? $0 : nil
    }
    let navigation = containers?.navigation
    guard !items.isEmpty || simulated != nil || navigation?.flag("toolbarHidden") == false else {
      return nil
    }
    let style = navigation?.child("toolbar") ?? simulated
    let height: Double = bars.project.canvas.device.safeAreaInsets.bottom > 0 ? 49 : 44
    return (bars.toolbar("ui-toolbar", style: style, items: items), height, style)
  }
}
