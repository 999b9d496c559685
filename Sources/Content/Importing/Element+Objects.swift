import ViewTree

extension Element {
  private static let viewKeys: Set = [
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

  /// Whether its content gives it its height, which for a cell is its table's or layout's to say.
  var sizesItself: Bool {
    guard
      let list = ancestors.first(where: { $0.name == "tableView" || $0.name == "collectionView" }),
      isCell
    else { return true }
    if let layout = list.child("collectionViewLayout") {
      return layout.flag("automaticEstimatedItemSize") == true
        || layout.child("estimatedItemSize") != nil
    }
    return list.number("rowHeight") ?? -1 < 0
      && !(parent?.name == "cells" && self["rowHeight"] != nil)
  }

  /// The size that it has apart from its place. A collection's layout gives one to its cells.
  var savedSize: Size? {
    let layout = parent?.name == "cells" ? parent?.parent?.child("collectionViewLayout") : nil
    guard let usual = layout?.child("itemSize"), !sizesItself else {
      return savedFrame?.size ?? (child("customSize") ?? layout?.child("itemSize"))?.size
    }
    return (child("customSize") ?? usual).size
  }

  /// What a person would call it: its class, and its text or its image.
  var caption: String {
    let kind = self["customClass"] ?? "UI" + name.capitalizedWord
    let faces = [self] + children.filter { $0.role == "normal" || $0.role == "configuration" }
    let texts = ["text", "title", "placeholder", "image"].lazy.flatMap { key in
      faces.compactMap { face in
        face.attributes[key] ?? face.children.first { $0.role == key }?.text
      }
    }
    return texts.first { !$0.isEmpty }.map { "\(kind) \($0.quoted)" } ?? kind
  }

  var isGroupedTable: Bool { self["style"]?.lowercased().hasSuffix("grouped") == true }

  var contentMode: ContentMode {
    self["contentMode"].flatMap(ContentMode.init(name:)) ?? .scaleToFill
  }

  var identifier: String? { self["storyboardIdentifier"] ?? self["reuseIdentifier"] }

  /// What lies in it on the screen.
  var childViews: [Element] {
    let cells = list("prototypes") + list("cells") + list("sections").flatMap { $0.list("cells") }
    return children.filter { Self.viewKeys.contains($0.role) } + cells + list("subviews")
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

extension String {
  var capitalizedWord: String { prefix(1).uppercased() + dropFirst() }
}

extension EdgeInsets {
  var mirrored: EdgeInsets { EdgeInsets(top: top, left: right, bottom: bottom, right: left) }
}
