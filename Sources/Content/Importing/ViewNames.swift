import ViewTree

/// The id that each imported view gets, and what each object id in a constraint stands for.
struct ViewNames {
  /// A view, or one of its guides.
  struct Item {
    let view: Element
    /// The `key` or the `type` of a guide.
    var guide: String?
  }

  private(set) var items: [String: Item] = [:]
  /// The object ids that some constraint names.
  private(set) var constrained: Set<String> = []
  private var names: [ObjectIdentifier: String] = [:]

  /// An outlet's name is taken if it leads to one view of this tree, and is no other view's id.
  init(in root: Element, of document: Element) {
    let views = root.allViews
    for view in views {
      add(view, as: Item(view: view))
      for guide in view.children(named: "viewLayoutGuide")
        + view.children(named: "keyboardLayoutGuide")
      {
        add(guide, as: Item(view: view, guide: guide["key"]))
      }
      for constraint in view.list("constraints") {
        constrained.formUnion(
          [constraint["firstItem"] ?? view.id, constraint["secondItem"]].compactMap { $0 })
      }
    }
    for guide in root.parent?.list("layoutGuides") ?? [] {
      add(guide, as: Item(view: root, guide: guide["type"]))
    }

    let outlets = document.descendants.compactMap { outlet -> (name: String, id: String)? in
      guard outlet.name == "outlet", let name = outlet["property"], let id = outlet["destination"],
        let item = items[id], item.guide == nil, items[name] == nil
      else { return nil }
      return (name, id)
    }
    let targets = Dictionary(outlets.map { ($0.name, Set([$0.id])) }) {
      $0.count > 1 ? $0 : $0.union($1)
    }
    let unique = Dictionary(
      outlets.filter { targets[$0.name]?.count == 1 }.map { ($0.id, $0.name) }
    ) { first, _ in first }
    for (position, view) in views.enumerated() {
      let name = view.id.map { unique[$0] ?? $0 } ?? "\(view["key"] ?? view.name)-\(position)"
      names[ObjectIdentifier(view)] = name.filter { $0 != "'" }
    }
  }

  subscript(view: Element) -> String { names[ObjectIdentifier(view)] ?? "" }

  private mutating func add(_ element: Element, as item: Item) {
    guard let id = element.id else { return }
    if items.updateValue(item, forKey: id) != nil {
      element.fail(RenderError(.scene, "another object has the same id, as after a bad merge"))
    }
  }
}
