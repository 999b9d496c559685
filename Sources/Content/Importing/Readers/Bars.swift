import Likenesses
import ViewTree

/// Makes navigation bars, toolbars and tab bars, for a file's own and for those around a
/// controller.
struct Bars {
  let project: Project
  let tint: Color

  /// The system items that iOS shows as a word. The others are symbols.
  private static let words: Set<String?> = ["done", "cancel", "edit", "save", "undo", "redo"]

  /// The items lie in the bar's lowest 44 points, or above a large title.
  func navigationBar(
    _ id: String, style: Element?, item: Element?, title fallback: String? = nil,
    isLarge: Bool = false, goesBack: Bool = false, isOpaque: Bool = false
  ) -> View {
    let isOpaque =
      isOpaque || style?.flag("translucent") == false || style?["barStyle"] != nil
      || style?.child("barTintColor") != nil
    var bar = isOpaque ? surface(id, style: style, edge: "bottom") : View(id: id)
    let tint = project.color(style?.child("tintColor")) ?? tint
    let middle = "$0.centerY == $1.bottom - \(isLarge ? 74 : 22)"
    let margin = project.canvas.sideMargin
    let start = "$0.leading == $1.safeArea.leading\(margin.asTerm)"
    func items(_ side: String) -> [View] {
      let saved =
        [item?.child(side + "BarButtonItem")].compactMap { $0 }
        + (item?.list(side + "BarButtonItems") ?? [])
      return saved.map { button($0, tint: tint) }
    }
    var left = items("left")
    if left.isEmpty, goesBack {
      left = [
        .sign(
          "M10 1.5 L1.5 10 L10 18.5", size: Size(width: 12, height: 20), color: tint, width: 2.5),
        .label("Back", font: Font(), color: tint),
      ]
    }
    if !left.isEmpty {
      bar.add(row(left, id: id + "-left", spacing: goesBack ? 6 : 16), [middle, start])
    }
    if case let right = items("right"), !right.isEmpty {
      bar.add(
        row(right.reversed(), id: id + "-right", spacing: 16),
        [middle, "$0.trailing == $1.safeArea.trailing\((-margin).asTerm)"])
    }
    guard let title = item?.string("title") ?? fallback else { return bar }
    let ink = project.color(style?.child("titleTextAttributes")?.child("textColor")) ?? .label
    let label = View.label(
      title, id: id + "-title", font: isLarge ? Font(size: 34, weight: 700) : Font(weight: 600),
      color: ink)
    bar.add(
      label,
      isLarge ? [start, "$0.lastBaseline == $1.bottom - 16"] : [middle] + View.sides("centerX"))
    return bar
  }

  func toolbar(_ id: String, style: Element, items: [Element]) -> View {
    var bar = surface(id, style: style, edge: "top")
    let buttons = items.filter { $0["systemItem"]?.hasSuffix("Space") != true }.map {
      button($0, tint: tint)
    }
    let spreads = buttons.count > 1 && items.contains { $0["systemItem"] == "flexibleSpace" }
    var all = row(buttons, id: id + "-items", spacing: 16)
    all.ownLayout.stack?.distribution = .equalSpacing
    let ends = ["$0.leading == $1.leading + 16", "$0.trailing == $1.trailing - 16"]
    let only = items.first?["systemItem"] == "flexibleSpace" ? ends[1] : ends[0]
    bar.add(all, ["$0.centerY == $1.top + 22"] + (spreads ? ends : [only]))
    return bar
  }

  func tabBar(_ id: String, style: Element?, items: [Element?], selected: Int?) -> View {
    var bar = surface(id, style: style, edge: "top")
    let tabs = items.enumerated().map { index, item in
      let ink =
        index == selected ? project.color(style?.child("tintColor")) ?? tint : .system("systemGray")
      var image = View()
      image.show(
        item.flatMap { project.picture("image", of: $0) } ?? Project.Picture(), mode: .center,
        tint: ink, tintsByDefault: true)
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
  private func surface(_ id: String, style: Element?, edge: String) -> View {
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

  private func button(_ item: Element, tint: Color) -> View {
    let ink =
      item.flag("enabled") == false
      ? .system("tertiaryLabel") : project.color(item.child("tintColor")) ?? tint
    let system = item["systemItem"]
    if system == "add" {
      return .sign("M10 1 V19 M1 10 H19", size: Size(width: 20, height: 20), color: ink, width: 1.8)
    }
    var view = View()
    if let picture = project.picture("image", of: item) {
      view.show(picture, mode: .center, tint: ink, tintsByDefault: true)
    } else if let title = item.string("title")
      ?? (Self.words.contains(system) ? system?.capitalizedWord : nil)
    {
      let isBold = item["style"] == "done" || system == "done" || system == "save"
      view = .label(title, font: Font(weight: isBold ? 600 : 400), color: ink)
    } else {
      project.omissions.add(system == nil ? .element : .symbol, system ?? item.name)
      view.ownLayout.intrinsicContentSize = Size(width: 24, height: 24)
    }
    return view
  }
}

extension String {
  fileprivate var capitalizedWord: String { prefix(1).uppercased() + dropFirst() }
}
