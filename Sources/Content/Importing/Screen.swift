import Likenesses
import ViewTree

/// What is imported for a root: a view alone, or a controller's view under the bars that its
/// storyboard puts it in.
struct Screen {
  /// `content` is nil for a controller whose view is not in the file.
  let content: Element?
  private let document: Element
  private var controller: Element?
  private var navigation: Element?
  private var isPushed = false
  private var tabs: (bar: Element?, items: [Element], selected: Element)?

  /// A connection from one controller to another.
  private struct Segue {
    let source, destination: Element
    let relationship: String?
    let isPush: Bool
  }

  init(of root: Element, in document: Element) throws(RenderError) {
    self.document = document
    guard root.isController else {
      content = root
      return
    }
    let segues = Self.segues(in: document)
    let outgoing = Dictionary(grouping: segues.filter { $0.relationship != nil }) {
      ObjectIdentifier($0.source)
    }
    // Containers show their first child. A cycle ends after any depth that an app would have.
    let chain = sequence(first: root) { outgoing[ObjectIdentifier($0)]?.first?.destination }.prefix(
      8)
    let shown = Array(chain).last ?? root
    if let other = shown["storyboardName"] {
      throw RenderError(
        .scene, "the controller is in another storyboard; import \((other + ".storyboard").quoted)")
    }
    controller = shown
    content = shown.child("view")
    findBars(around: shown, among: segues)
  }

  func scene(in project: Project) -> Scene {
    let canvas = project.canvas
    let size =
      content?.savedFrame?.size ?? controller?.child("freeformSize")?.size
      ?? canvas.savedDevice.size
    var scene = Scene(
      root: addingBars(to: contentView(in: project), in: project), size: size,
      scale: canvas.device.scale)
    scene.breaksConstraints = true
    scene.fonts = project.fonts
    if size == canvas.savedDevice.size { scene.safeAreaInsets = canvas.savedDevice.safeAreaInsets }
    if canvas.isDark { scene.appearance = .dark }
    return scene
  }

  private func contentView(in project: Project) -> View {
    guard let content else {
      project.omissions.add(.controller, controller?["customClass"] ?? controller?.name ?? "")
      return View(id: "view", backgroundColor: .system("systemBackground"))
    }
    let names = ViewNames(in: content, of: document)
    let inherited = content.ancestors.lazy.compactMap { project.color($0.child("tintColor")) }.first
    var view = ViewReader.read(
      content, in: project, names: names, tint: inherited ?? project.tint, placing: .byParent)
    let isControllers = content.parent?.isController == true
    if isControllers
      || (content.name == "view" && content.isTopLevelView && project.canvas.isAtLeast(iOS: 11))
    {
      let usual = project.canvas.rootMargins(savedWidth: content.savedFrame?.width ?? 0)
      view.ownLayout.layoutMargins = view.ownLayout.layoutMargins ?? usual
    }
    return view
  }

  private func addingBars(to content: View, in project: Project) -> View {
    guard navigation != nil || tabs != nil else { return content }
    var page = content
    var screen = View(id: "ui-screen")
    let item = (content.id ?? "").asItem
    let bars = Bars(project: project, tint: project.tint)
    var top = "ui-screen.top"
    if let navigation {
      let style = navigation.child("navigationBar")
      let own = controller?.child("navigationItem")
      let isLarge = style?.flag("largeTitles") == true && own?["largeTitleDisplayMode"] != "never"
      let height: Double = isLarge ? 96 : 44
      screen.subviews.append(
        bars.navigationBar(
          "ui-navigation", style: style, item: own, title: controller?["title"], isLarge: isLarge,
          goesBack: isPushed))
      screen.constrain(
        View.sides(of: "ui-navigation", to: "ui-screen", "leading", "trailing", "top"))
      screen.constrain([
        "ui-navigation.bottom == ui-screen.safeArea.top + \(height.compactDescription)"
      ])
      if style?.flag("translucent") == false {
        top = "ui-navigation.bottom"
      } else {
        page.ownLayout.additionalSafeAreaInsets.top = height
      }
    }
    if let tabs {
      let selected = tabs.items.firstIndex { $0 === tabs.selected }
      screen.subviews.append(
        bars.tabBar(
          "ui-tabs", style: tabs.bar, items: tabs.items.map { $0.child("tabBarItem") },
          selected: selected))
      screen.constrain(View.sides(of: "ui-tabs", to: "ui-screen", "leading", "trailing", "bottom"))
      screen.constrain(["ui-tabs.top == ui-screen.safeArea.bottom - 49"])
      page.ownLayout.additionalSafeAreaInsets.bottom = 49
    }
    screen.constrain(
      ["\(item).top == \(top)"]
        + View.sides(of: item, to: "ui-screen", "leading", "trailing", "bottom"))
    screen.subviews.insert(page, at: 0)
    screen.backgroundColor = .system("systemBackground")
    return screen
  }

  /// Goes back the way that leads to a controller, for as long as it stays in its containers.
  private mutating func findBars(around shown: Element, among segues: [Segue]) {
    let incoming = Dictionary(grouping: segues.filter { $0.isPush || $0.relationship != nil }) {
      ObjectIdentifier($0.destination)
    }
    var seen: Set = [ObjectIdentifier(shown)]
    var current = shown
    while case let ways = (incoming[ObjectIdentifier(current)] ?? []).filter({
      !seen.contains(ObjectIdentifier($0.source))
    }),
      let way = ways.first(where: { !$0.isPush }) ?? ways.first
    {
      if way.isPush, navigation == nil { isPushed = true }
      if way.source.name == "navigationController" { navigation = navigation ?? way.source }
      if way.source.name == "tabBarController", tabs == nil,
        shown.flag("hidesBottomBarWhenPushed") != true
      {
        let items = segues.filter { $0.source === way.source && $0.relationship != nil }.map(
          \.destination)
        tabs = (way.source.child("tabBar"), items, current)
      }
      current = way.source
      seen.insert(ObjectIdentifier(current))
    }
    if navigation?.flag("navigationBarHidden") == true { navigation = nil }
  }

  private static func segues(in document: Element) -> [Segue] {
    let controllers = document.descendants.filter(\.isController)
    let byID = Dictionary(controllers.map { ($0.id, $0) }) { first, _ in first }
    return document.descendants.compactMap { segue in
      guard segue.name == "segue", let destination = byID[segue["destination"]],
        let source = segue.ancestors.first(where: \.isController)
      else { return nil }
      return Segue(
        source: source, destination: destination, relationship: segue["relationship"],
        isPush: segue["kind"] == "show" || segue["kind"] == "push")
    }
  }
}
