import Likenesses
import ViewTree

/// Makes navigation bars, toolbars and tab bars, for a file's own and for those around a
/// controller.
struct Bars {
  let project: Project
  let tint: Color

  /// The symbols of system items. The others are shown as a word.
  private static let symbols = [
    "add": "plus", "compose": "square.and.pencil", "reply": "arrowshape.turn.up.left",
    "action": "square.and.arrow.up", "organize": "folder", "bookmarks": "book",
    "search": "magnifyingglass", "refresh": "arrow.clockwise", "stop": "xmark", "camera": "camera",
    "trash": "trash", "play": "play.fill", "pause": "pause.fill", "rewind": "backward.fill",
    "fastForward": "forward.fill", "close": "xmark.circle.fill", "more": "ellipsis",
    "favorites": "star.fill", "featured": "star.fill", "topRated": "star.fill",
    "recents": "clock.fill", "history": "clock.fill", "mostRecent": "clock.fill",
    "contacts": "person.circle.fill", "downloads": "square.and.arrow.down",
    "mostViewed": "list.number",
  ]

  var navigationHeight: Double { project.canvas.isAtLeast(iOS: 26) ? 54 : 44 }

  /// The items lie in the bar's lowest row, or above a large title. `back` is the title of a back
  /// button.
  func navigationBar(
    _ id: String, style: Element?, item: Element?, title fallback: String? = nil,
    isLarge: Bool = false, back: String? = nil, isOpaque: Bool = false
  ) -> View {
    let hasSurface = [
      isOpaque, style?.flag("translucent") == false, style?["barStyle"] != nil,
      style?.child("barTintColor") != nil, style?.name == "simulatedNavigationBarMetrics",
    ]
    var bar = hasSurface.contains(true) ? surface(id, style: style, edge: "bottom") : View(id: id)
    if let own = project.color(style?.child("backgroundColor")), !hasSurface.contains(true) {
      bar.backgroundColor = own
    }
    let tint = project.color(style?.child("tintColor")) ?? tint
    let rise = navigationHeight - 22 + (isLarge ? 52 : 0)
    let middle = "$0.centerY == $1.bottom\((-rise).asTerm)"
    let margin = project.canvas.sideMargin
    let start = "$0.leading == $1.safeArea.leading\(margin.asTerm)"
    func items(_ side: String) -> [View] {
      let saved =
        [item?.child(side + "BarButtonItem")].compactMap { $0 }
        + (item?.list(side + "BarButtonItems") ?? [])
      return saved.map { button($0, tint: tint) }
    }
    let left = items("left")
    if !left.isEmpty {
      bar.add(row(left, id: id + "-left", spacing: 16), [middle, start])
    } else if let back {
      var chevron = View.sign(
        "M10 1.5 L1.5 10 L10 18.5", size: Size(width: 12, height: 20), color: tint, width: 2.5)
      if project.canvas.isRightToLeft { chevron.transform = .scale(-1, 1) }
      // iOS has no room for a long title there.
      let label = View.label(back.count > 14 ? "Back" : back, font: Font(), color: tint)
      bar.add(row([chevron, label], id: id + "-left", spacing: 6), [middle, start])
    }
    if case let right = items("right"), !right.isEmpty {
      bar.add(
        row(right.reversed(), id: id + "-right", spacing: 16),
        [middle, "$0.trailing == $1.safeArea.trailing\((-margin).asTerm)"])
    }
    if let prompt = item?.string("prompt") {
      bar.add(
        .label(prompt, id: id + "-prompt", font: Font(size: 13), color: .label),
        View.sides("centerX") + ["$0.centerY == $1.bottom\((-rise - 38).asTerm)"])
    }
    let titleView = item?.child("titleView")
    if let titleView {
      bar.add(customView(titleView, tint: tint), [middle] + View.sides("centerX"))
    }
    let inks = ["titleTextAttributes", "largeTitleTextAttributes"].map {
      project.color(style?.child($0)?.child("textColor")) ?? .label
    }
    guard let title = item?.string("title") ?? fallback, titleView == nil || isLarge else {
      return bar
    }
    let label = View.label(
      title, id: id + "-title", font: isLarge ? Font(size: 34, weight: 700) : Font(weight: 600),
      color: inks[isLarge ? 1 : 0])
    bar.add(
      label,
      isLarge ? [start, "$0.lastBaseline == $1.bottom - 16"] : [middle] + View.sides("centerX"))
    return bar
  }

  /// The flexible spaces share what the items leave.
  func toolbar(_ id: String, style: Element?, items: [Element]) -> View {
    var bar = surface(id, style: style, edge: "top")
    guard !items.isEmpty else { return bar }
    let tint = project.color(style?.child("tintColor")) ?? tint
    var members = items.map { button($0, tint: tint) }
    let spaces = items.indices.filter { items[$0]["systemItem"] == "flexibleSpace" }
    for index in spaces { members[index] = View(id: "\(id)-space-\(index)") }
    var all = row(members, id: id + "-items", spacing: spaces.isEmpty ? 16 : 8)
    all.constrain(
      spaces.dropFirst().map { "\(members[$0].item).width == \(members[spaces[0]].item).width" })
    // The gap beside a space at an end is part of the margin.
    let (start, end) = (spaces.first == 0 ? 8 : 16, spaces.last == items.count - 1 ? 8 : 16)
    bar.add(
      all,
      ["$0.centerY == $1.top + 22", "$0.leading == $1.safeArea.leading + \(start)"]
        + (spaces.isEmpty ? [] : ["$0.trailing == $1.safeArea.trailing - \(end)"]))
    return bar
  }

  func tabBar(_ id: String, style: Element?, items: [Element?], selected: Int?) -> View {
    var bar = surface(id, style: style, edge: "top")
    let own = project.color(style?.child("selectedImageTintColor") ?? style?.child("tintColor"))
    let tabs = items.enumerated().map { index, item in
      let ink = index == selected ? own ?? tint : .system("systemGray")
      var image = View()
      image.show(
        item.flatMap(picture) ?? Project.Picture(), mode: .center, tint: ink, tintsByDefault: true)
      image.ownLayout.contentHuggingPriority.vertical = 1
      image.ownLayout.contentCompressionResistancePriority = Layout.Priorities(
        horizontal: 1, vertical: 1)
      let title = item?.string("title") ?? item?["systemItem"]?.capitalizedWord ?? " "
      var tab = View(subviews: [
        image, .label(title, font: Font(size: 10, weight: 500), color: ink),
      ])
      tab.ownLayout.stack = Stack(axis: .vertical)
      return tab
    }
    var all = View(id: id + "-items", subviews: tabs)
    all.ownLayout.stack = Stack(distribution: .fillEqually)
    bar.add(all, View.sides("leading", "trailing") + ["$0.top == $1.top + 2", "$0.height == 45"])
    return bar
  }

  /// The bar's colour, and the hairline on its inner edge.
  func surface(_ id: String, style: Element?, edge: String) -> View {
    let usual = Color(light: Color(hex: 0xF9F9F9), dark: Color(hex: 0x161616))
    var bar = View(id: id, backgroundColor: project.color(style?.child("barTintColor")) ?? usual)
    if style?["barStyle"]?.hasPrefix("black") == true { bar.overrideUserInterfaceStyle = .dark }
    let line = View(id: id + "-hairline", backgroundColor: .system("opaqueSeparator"))
    bar.add(
      line, View.sides("leading", "trailing", edge) + ["$0.height == \(project.canvas.hairline)"])
    return bar
  }

  private func row(_ members: [View], id: String, spacing: Double) -> View {
    var row = View(id: id, subviews: members)
    row.ownLayout.stack = Stack(spacing: spacing, alignment: .center)
    return row
  }

  private func picture(of item: Element) -> Project.Picture? {
    project.picture("image", of: item, symbolScale: "large")
      ?? Self.symbols[item["systemItem"] ?? ""].map { project.symbol($0, scale: "large") }
  }

  /// A view that a bar holds has its saved size, unless its constraints give it another.
  private func customView(_ saved: Element, tint: Color) -> View {
    var view = ViewReader.read(tree: saved, in: project, tint: tint)
    guard let size = saved.savedFrame?.size else { return view }
    view.constrain([
      "\(view.item).width == \(size.width.compactDescription) @700",
      "\(view.item).height == \(size.height.compactDescription) @700",
    ])
    return view
  }

  private func button(_ item: Element, tint: Color) -> View {
    let own = project.color(item.child("tintColor")) ?? tint
    let ink = item.flag("enabled") == false ? .system("tertiaryLabel") : own
    let system = item["systemItem"]
    if let custom = item.child("customView") { return customView(custom, tint: own) }
    var view = View()
    if system?.hasSuffix("Space") == true {
      view.ownLayout.intrinsicContentSize = Size(width: max(0, item.length("width")), height: 0)
    } else if let picture = picture(of: item) {
      view.show(picture, mode: .center, tint: ink, tintsByDefault: true)
    } else {
      let isBold = item["style"] == "done" || system == "done" || system == "save"
      let title = system?.capitalizedWord ?? item.string("title") ?? ""
      view = .label(title, font: Font(weight: isBold ? 600 : 400), color: ink)
    }
    return view
  }
}
