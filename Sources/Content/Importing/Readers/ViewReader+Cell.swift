import Likenesses
import ViewTree

extension Element {
  /// The ids of the labels and the image that one of UIKit's cell styles lays out, by their roles.
  var standardParts: [String: String] {
    guard name == "tableViewCell" else { return [:] }
    return ["textLabel", "detailTextLabel", "imageView"].reduce(into: [:]) { $0[$1] = self[$1] }
  }
}

extension ViewReader {
  mutating func readTableCell() {
    let table = element.ancestors.first { $0.name == "tableView" }
    let isGrouped = table?.isGroupedTable == true
    view.backgroundColor =
      color("backgroundColor")
      ?? .system(isGrouped ? "secondarySystemGroupedBackground" : "systemBackground")
    let saved = element.child("contentView")
    let usual = project.canvas.cellMargins(
      savedWidth: element.savedFrame?.width ?? 0,
      followingTable: saved?.flag("preservesSuperviewLayoutMargins") == true)
    view.ownLayout.layoutMargins = view.ownLayout.layoutMargins ?? usual
    view.ownLayout.preservesSuperviewLayoutMargins = false
    view.ownLayout.insetsLayoutMarginsFromSafeArea = false
    if table?.flag("cellLayoutMarginsFollowReadableWidth") == true {
      view.ownLayout.layoutMarginsFollowReadableWidth = true
    }
    if let saved { addContent(saved, isInTable: table != nil) }
    addAccessory()
    if let table, table["separatorStyle"] != "none" { addSeparator(of: table) }
  }

  /// An accessory and a separator take their room from the content.
  private mutating func addContent(_ saved: Element, isInTable: Bool) {
    let whole = element.savedFrame?.size
    let own = saved.savedFrame?.size ?? whole
    let hasSeparator = isInTable || saved.child("frame") != nil
    let trailing = max(0, (whole?.width ?? 0) - (own?.width ?? 0))
    let below = ((whole?.height ?? 0) - (own?.height ?? 0)).clamped(to: 0...(hasSeparator ? 1 : 0))
    var content = read(saved, placing: .byParent)
    var inner = view.ownLayout.layoutMargins ?? EdgeInsets()
    if trailing > 0 { inner[keyPath: trailingSide] = 8 }
    content.ownLayout.layoutMargins = content.ownLayout.layoutMargins ?? inner
    content.ownLayout.preservesSuperviewLayoutMargins =
      view.ownLayout.layoutMarginsFollowReadableWidth
    content.ownLayout.insetsLayoutMarginsFromSafeArea = false
    arrangeStandardParts(in: &content, saved: saved)
    view.add(
      content,
      View.sides("top") + [
        "$0.leading == $1.safeArea.leading",
        "$0.trailing == $1.safeArea.trailing\((-trailing).asTerm)",
        "$0.bottom == $1.bottom\((-below).asTerm)",
      ])
  }

  /// Their saved frames hold for one text at one size only.
  private func arrangeStandardParts(in content: inout View, saved: Element) {
    var items = element.standardParts.compactMapValues { id in
      saved.list("subviews").first { $0.id == id }.map { names[$0].asItem }
    }
    var style = element["style"] ?? ""
    if let configuration = element.child("contentConfiguration") {
      style = configuration["style"] ?? "Subtitle"
      items = addParts(
        of: configuration, to: &content, isSubtitle: style.lowercased().contains("subtitle"))
    }
    guard let title = items["textLabel"] else { return }
    let box = content.item
    let indent = (element.length("indentationLevel") * element.length("indentationWidth")).asTerm
    var start = "\(box).margins.leading" + indent
    var ties = ["\(box).height >= 43.5 @700"]
    if let image = items["imageView"] {
      ties += [
        "\(image).leading == \(start)", "\(image).centerY == \(box).centerY",
        "\(image).height <= \(box).height",
      ]
      start = "\(image).trailing + 15"
    }
    let end = "\(box).margins.trailing"
    ties += ["\(title).leading == \(start)"]
    let detail = items["detailTextLabel"]
    let lowest = style.lowercased().contains("subtitle") ? detail ?? title : title
    if let detail, lowest == title {
      ties += ["\(detail).centerY == \(box).centerY", "\(detail).trailing == \(end)"]
      ties += ["\(detail).leading >= \(title).trailing + 6"]
      if style.hasSuffix("Value2") {
        ties += ["\(title).width == 91", "\(detail).leading == \(title).trailing + 6"]
      }
    } else {
      ties += [title, lowest].distinct.map { "\($0).trailing == \(end)" }
      if lowest != title {
        ties += ["\(lowest).top == \(title).bottom + 2", "\(lowest).leading == \(start)"]
      }
    }
    // Two guides of one height centre the lines.
    let (above, under) = (part("above"), part("under"))
    content.ownLayout.layoutGuides += [above, under]
    ties += [
      "\(above.asItem).top == \(box).top", "\(above.asItem).bottom == \(title).top",
      "\(under.asItem).top == \(lowest).bottom", "\(under.asItem).bottom == \(box).bottom",
      "\(above.asItem).height == \(under.asItem).height",
      "\(title).top >= \(box).margins.top\(lowest == title ? "" : " - 6") @700",
    ]
    content.constrain(ties)
  }

  private func addParts(of configuration: Element, to content: inout View, isSubtitle: Bool)
    -> [String: String]
  {
    var parts: [(role: String, view: View)] = []
    let texts = [
      ("textLabel", "text", Font(textStyle: .body), Color.label),
      (
        "detailTextLabel", "secondaryText", Font(textStyle: isSubtitle ? .subheadline : .body),
        .system("secondaryLabel")
      ),
    ]
    for (role, key, font, color) in texts {
      guard let text = configuration.string(key) else { continue }
      var label = View(id: part(key))
      label.text = Text(text, font: font, color: color)
      parts.append((role, label))
    }
    if let picture = project.picture("image", of: configuration, symbolScale: "large") {
      var image = View(id: part("image"))
      image.show(picture, mode: .scaleAspectFit, tint: tint)
      parts.append(("imageView", image))
    }
    content.subviews += parts.map(\.view)
    return Dictionary(uniqueKeysWithValues: parts.map { ($0.role, $0.view.item) })
  }

  private mutating func addAccessory() {
    guard let type = element["accessoryType"] else { return }
    var sign = SignLikeness(accessoryType: type, tint: tint).view(id: part("accessory"))
    if isRightToLeft, type != "checkmark" { sign.transform = .scale(-1, 1) }
    let inset = view.ownLayout.layoutMargins?.right ?? 0
    view.add(
      sign, View.sides("centerY") + ["$0.trailing == $1.safeArea.trailing\((-inset).asTerm)"])
  }

  private mutating func addSeparator(of table: Element) {
    let color = project.color(table.child("separatorColor")) ?? .system("opaqueSeparator")
    let insets = (element.child("separatorInset") ?? table.child("separatorInset"))?.insets
    view.add(
      View(id: part("separator"), backgroundColor: color),
      View.sides("bottom") + [
        "$0.leading == $1." + (insets.map { "leading" + $0.left.asTerm } ?? "margins.leading"),
        "$0.trailing == $1.trailing\((-(insets?.right ?? 0)).asTerm) @999",
        "$0.height == \(project.canvas.hairline)",
      ])
  }
}
