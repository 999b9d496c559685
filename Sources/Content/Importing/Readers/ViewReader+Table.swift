import Likenesses
import ViewTree

extension ViewReader {
  /// Each prototype shows once, and the rows follow each other from the top of the safe area.
  mutating func readTable() {
    var rows: [(view: View, isCell: Bool)] = []
    func add(cells: [Element]) { rows += cells.map { (row(for: $0), true) } }
    func add(frameOf key: String) {
      if let own = element.child(key) { rows.append((row(for: own), false)) }
    }
    add(frameOf: "tableHeaderView")
    if isGrouped, !element.list("prototypes").isEmpty {
      rows.append((caption(nil, id: part("gap"), isHeader: true), false))
    }
    add(cells: element.list("prototypes"))
    for (index, section) in element.list("sections").enumerated() {
      if let title = section.string("headerTitle") ?? (isGrouped ? "" : nil) {
        rows.append((caption(title, id: part("header-\(index)"), isHeader: true), false))
      }
      add(cells: section.list("cells"))
      if let title = section.string("footerTitle") {
        rows.append((caption(title, id: part("footer-\(index)"), isHeader: false), false))
      }
    }
    add(frameOf: "tableFooterView")

    let inset = element["style"] == "insetGrouped" ? project.canvas.sideMargin : 0
    var above = "\(view.item).safeArea.top"
    var constraints: [String] = []
    for (index, (row, isCell)) in rows.enumerated() {
      var row = row
      let side = isCell ? inset : 0
      if side > 0 {
        let isFirst = index == 0 || !rows[index - 1].isCell
        let isLast = index == rows.count - 1 || !rows[index + 1].isCell
        row.cornerRadius = 10
        row.maskedCorners = Corners(rawValue: (isFirst ? 3 : 0) | (isLast ? 12 : 0))
      }
      view.subviews.append(row)
      constraints += [
        "\(row.item).top == \(above)", "\(row.item).leading == \(view.item).leading\(side.asTerm)",
        "\(row.item).trailing == \(view.item).trailing\((-side).asTerm)",
      ]
      above = "\(row.item).bottom"
    }
    view.constrain(constraints)
  }

  mutating func readTableCell() {
    let table = element.ancestors.first { $0.name == "tableView" }
    let isGrouped = table?.isGroupedTable == true
    view.backgroundColor =
      color("backgroundColor")
      ?? .system(isGrouped ? "secondarySystemGroupedBackground" : "systemBackground")
    let saved = element.child("contentView")
    let follows = saved?.flag("preservesSuperviewLayoutMargins") == true
    let margins =
      view.ownLayout.layoutMargins ?? project.canvas.cellMargins(followingTable: follows)
    view.ownLayout.layoutMargins = margins
    view.ownLayout.preservesSuperviewLayoutMargins = false
    view.ownLayout.insetsLayoutMarginsFromSafeArea = false

    if let saved {
      // An accessory and a separator take their room from the content.
      let whole = element.savedFrame?.size
      let own = saved.savedFrame?.size ?? whole
      let hasSeparator = table != nil || saved.child("frame") != nil
      let trailing = max(0, (whole?.width ?? 0) - (own?.width ?? 0))
      let below = ((whole?.height ?? 0) - (own?.height ?? 0)).clamped(
        to: 0...(hasSeparator ? 1 : 0))
      var content = read(saved, placing: .byParent)
      var inner = margins
      if trailing > 0 { inner.right = 8 }
      content.ownLayout.layoutMargins = content.ownLayout.layoutMargins ?? inner
      content.ownLayout.preservesSuperviewLayoutMargins = false
      content.ownLayout.insetsLayoutMarginsFromSafeArea = false
      view.add(
        content,
        View.sides("top") + [
          "$0.leading == $1.safeArea.leading",
          "$0.trailing == $1.safeArea.trailing\((-trailing).asTerm)",
          "$0.bottom == $1.bottom\((-below).asTerm)",
        ])
    }
    addAccessory(inset: margins.right)
    guard let table, table["separatorStyle"] != "none" else { return }
    let separator = View(
      id: part("separator"),
      backgroundColor: project.color(table.child("separatorColor")) ?? .system("opaqueSeparator"))
    let inset =
      (element.child("separatorInset") ?? table.child("separatorInset"))?.insets.left
      ?? margins.left
    view.add(
      separator,
      View.sides("trailing", "bottom") + [
        "$0.leading == $1.leading\(inset.asTerm)", "$0.height == \(project.canvas.hairline)",
      ])
  }

  private var isGrouped: Bool { element.isGroupedTable }

  /// A cell that sizes itself has its saved height only where its content gives it none.
  private func row(for saved: Element) -> View {
    var row = read(saved, placing: .byParent)
    let isStatic = saved.parent?.name == "cells"
    let sizesItself =
      saved.isCell && element.number("rowHeight") ?? -1 < 0
      && !(isStatic && saved["rowHeight"] != nil)
    let height = saved.savedFrame?.height ?? saved.number("rowHeight") ?? 44
    row.constrain([
      "\(row.item).height == \(max(0, height).compactDescription)" + (sizesItself ? " @40" : "")
    ])
    return row
  }

  private func caption(_ title: String?, id: String, isHeader: Bool) -> View {
    let margin = project.canvas.sideMargin * (element["style"] == "insetGrouped" ? 2 : 1)
    var view = View(id: id)
    guard let title, !title.isEmpty else {
      view.ownLayout.intrinsicContentSize = .height(35)
      return view
    }
    let font = isGrouped ? Font(textStyle: .footnote) : Font(size: 15, weight: 600)
    var text = Text(
      isGrouped && isHeader ? title.uppercased() : title, font: font,
      color: .system("secondaryLabel"))
    text.numberOfLines = 0
    text.insets = EdgeInsets(
      top: isGrouped && isHeader ? 33 : 5, left: margin, bottom: isGrouped ? 7 : 5, right: margin)
    view.text = text
    return view
  }

  private mutating func addAccessory(inset: Double) {
    guard let type = element["accessoryType"] else { return }
    view.add(
      SignLikeness(accessoryType: type, tint: tint).view(id: part("accessory")),
      View.sides("centerY") + ["$0.trailing == $1.safeArea.trailing\((-inset).asTerm)"])
  }
}
