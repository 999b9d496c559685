import ViewTree

extension Element {
  private static let viewKeys: Set<String?> = [
    "contentView", "tableHeaderView", "tableFooterView", "sectionHeaderView", "sectionFooterView",
  ]

  var isController: Bool {
    parent?.name == "objects"
      && (name.hasSuffix("Controller") || name == "viewControllerPlaceholder")
  }

  var isCell: Bool {
    ["tableViewCell", "collectionViewCell", "collectionReusableView"].contains(name)
  }

  /// Among a file's objects, only views have a frame or a mask.
  var isTopLevelView: Bool {
    parent?.name == "objects"
      && (child("frame") ?? child("autoresizingMask") != nil || name == "view")
  }

  var isScrollView: Bool {
    ["scrollView", "tableView", "collectionView", "textView"].contains(name)
  }

  var isGroupedTable: Bool { self["style"]?.lowercased().hasSuffix("grouped") == true }

  var contentMode: ContentMode {
    self["contentMode"].flatMap(ContentMode.init(name:)) ?? .scaleToFill
  }

  var identifier: String? { self["storyboardIdentifier"] ?? self["reuseIdentifier"] }

  /// What lies in it on the screen.
  var childViews: [Element] {
    let cells = list("prototypes") + list("cells") + list("sections").flatMap { $0.list("cells") }
    return children.filter { Self.viewKeys.contains($0["key"]) } + cells + list("subviews")
  }

  /// Itself and the views inside it, parents first.
  var allViews: [Element] {
    var found = [self]
    var next = 0
    while next < found.count {
      found += found[next].childViews
      next += 1
    }
    return found
  }

  var depthOfViews: Int {
    Array(sequence(first: [self]) { level in level.isEmpty ? nil : level.flatMap(\.childViews) })
      .count - 1
  }

  /// Xcode 8.0 left it out for constrained views, and gave a cell's content only a size.
  var savedFrame: Rect? {
    guard let rect = child("frame") ?? child("frameInset"), rect.name != "nil" else { return nil }
    return Rect(origin: Point(x: rect.length("x"), y: rect.length("y")), size: rect.size)
      .standardized
  }

  var size: Size { Size(width: length("width"), height: length("height")) }

  /// Insets in any of Xcode's three spellings.
  var insets: EdgeInsets {
    func first(_ keys: String...) -> Double { length(keys.first { self[$0] != nil } ?? "") }
    return EdgeInsets(
      top: first("top", "minY"), left: first("left", "leading", "minX"),
      bottom: first("bottom", "maxY"), right: first("right", "trailing", "maxX"))
  }

  /// A length to a thousandth of a point, or 0 if it is absent.
  func length(_ key: String) -> Double { (number(key) ?? 0).rounded(places: 3) }
}
