import ViewTree

/// The controllers that a storyboard puts around one: its navigation controller and its tabs.
struct Containers {
  /// The controller whose view shows, which for a container is its first child.
  let shown: Element
  private(set) var navigation: Element?
  /// The controller that a back button leads to.
  private(set) var previous: Element?
  private(set) var tabs: (bar: Element?, items: [Element], selected: Element)?

  /// A connection from one controller to another.
  private struct Segue {
    let source, destination: Element
    let relationship: String?
    let isPush: Bool
  }

  init(around root: Element, in document: Element) {
    let segues = Self.segues(in: document)
    let outgoing = Dictionary(grouping: segues.filter { $0.relationship != nil }) {
      ObjectIdentifier($0.source)
    }
    // A cycle ends after any depth that an app would have.
    let chain = sequence(first: root) { outgoing[ObjectIdentifier($0)]?.first?.destination }
    shown = Array(chain.prefix(8)).last ?? root
    findBars(among: segues)
  }

  /// Goes back the way that leads to the controller, for as long as it stays in its containers.
  private mutating func findBars(among segues: [Segue]) {
    let incoming = Dictionary(grouping: segues.filter { $0.isPush || $0.relationship != nil }) {
      ObjectIdentifier($0.destination)
    }
    var seen: Set = [ObjectIdentifier(shown)]
    var current = shown
    if shown.name == "navigationController" { navigation = shown }
    while case let ways = (incoming[ObjectIdentifier(current)] ?? []).filter({
      !seen.contains(ObjectIdentifier($0.source))
    }),
      let way = ways.first(where: { !$0.isPush }) ?? ways.first
    {
      if way.isPush, navigation == nil { previous = previous ?? way.source }
      if way.source.name == "navigationController" { navigation = navigation ?? way.source }
      if way.source.name == "tabBarController", tabs == nil,
        shown.flag("hidesBottomBarWhenPushed") != true
      {
        let items = segues.filter { $0.source === way.source && $0.relationship != nil }
        tabs = (way.source.child("tabBar"), items.map(\.destination), current)
      }
      current = way.source
      seen.insert(ObjectIdentifier(current))
    }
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
