import ViewTree

/// Where the views with ids lie in a tree.
struct ViewIndex {
  private struct Entry {
    let parent: Int
    let step: Int
  }

  /// The ids in the order of the tree's levels.
  private(set) var ids: [String] = []
  private var entries = [Entry(parent: 0, step: 0)]
  private var entriesByID: [String: Int] = [:]

  /// The root answers to this too, unless another view does.
  private static let rootName = "root"

  init(_ root: View, limits: Limits) throws(RenderError) {
    var level = [(view: root, entry: 0)]
    var depth = 0
    while !level.isEmpty {
      depth += 1
      try limits.check(views: entries.count, depth: depth)
      level = level.flatMap { add($0.view, as: $0.entry) }
    }
    name(0, Self.rootName)
  }

  func path(of id: String) -> ViewPath? {
    guard let last = entriesByID[id] else { return nil }
    let upwards = sequence(first: last) { entries[$0].parent }.prefix { $0 > 0 }
    return ViewPath(steps: upwards.map { entries[$0].step }.reversed())
  }

  /// Gives the views inside.
  private mutating func add(_ view: View, as entry: Int) -> [(view: View, entry: Int)] {
    if let id = view.id { name(entry, id) }
    let others = (view.mask.map { [(ViewPath.mask, $0)] } ?? []) + view.drawnViews
    return (view.subviews.enumerated().map { ($0, $1) } + others).map { step, child in
      entries.append(Entry(parent: entry, step: step))
      return (child, entries.count - 1)
    }
  }

  private mutating func name(_ entry: Int, _ id: String) {
    guard entriesByID[id] == nil else { return }
    entriesByID[id] = entry
    ids.append(id)
  }
}
