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
    // Xcode saves the plain style's colour for an inset table whose own was never chosen.
    let own = color("backgroundColor").flatMap {
      inset > 0 && $0 == .system("systemBackground") ? nil : $0
    }
    view.backgroundColor =
      own ?? .system(isGrouped ? "systemGroupedBackground" : "systemBackground")
    var above = "\(view.item).safeArea.top"
    var constraints: [String] = []
    for (index, (row, isCell)) in rows.enumerated() {
      var row = row
      let side = isCell ? inset : 0
      if side > 0 {
        let isFirst = index == 0 || !rows[index - 1].isCell
        let isLast = index == rows.count - 1 || !rows[index + 1].isCell
        row.cornerRadius = project.canvas.isAtLeast(iOS: 26) ? 26 : 10
        // The last row of a rounded group has no line under it.
        if isLast, let line = row.subviews.firstIndex(where: { $0.id == row.part("separator") }) {
          row.subviews[line].isHidden = true
        }
        row.maskedCorners = Corners(rawValue: (isFirst ? 3 : 0) | (isLast ? 12 : 0))
      }
      view.subviews.append(row)
      constraints += [
        "\(row.item).top == \(above)", "\(row.item).leading == \(view.item).leading\(side.asTerm)",
        "\(row.item).trailing == \(view.item).trailing\((-side).asTerm)",
      ]
      above = "\(row.item).bottom"
    }
    if !rows.isEmpty { constraints.append("\(view.item).content.bottom == \(above)") }
    view.constrain(constraints)
  }

  private var isGrouped: Bool { element.isGroupedTable }

  /// A cell that sizes itself has its saved height only where its content gives it none.
  private func row(for saved: Element) -> View {
    var row = read(saved, placing: .byParent)
    let sizesItself = saved.isCell && saved.sizesItself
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
}
