import ViewTree
import WorkerThreads

extension Scene {
  /// Whether any view has `items` or `hiddenUnless`.
  package var needsExpanding: Bool { asRead?.mayNeedExpanding != false && root.needsExpanding }

  /// Turns `items` into subviews, and `hiddenUnless` into `isHidden`.
  package mutating func expand(limits: Limits) throws(RenderError) {
    guard needsExpanding else { return }
    var expansion = Expansion(
      limits: limits, reader: ChangeReader(limits: limits, sets: source.sets))
    var changed = root
    // An item may bring subviews, so the depth is not known yet.
    try DeepStack(levels: limits.depth).run { () throws(RenderError) in
      expansion.size = try expansion.size(of: changed)
      try expansion.repeatItems(in: &changed)
      expansion.noteContent(of: changed)
      try expansion.hideEmpty(in: &changed)
    }
    root = changed
    source.warnings += expansion.reader.warnings.prefix(Diagnostic.warningLimit)
  }
}

/// Copies are counted against a scene's limits before they are made, as though they were written out.
private struct Expansion {
  let limits: Limits
  var reader: ChangeReader
  var size = (views: 0, parts: 0)
  var changeBytes = 0
  var hasContent: [String: Bool] = [:]
  var path = ViewPath()

  func size(of view: View, depth: Int = 1) throws(RenderError) -> (views: Int, parts: Int) {
    try limits.check(views: 0, depth: depth)
    var sum = (views: 1, parts: view.partCount)
    for inner in view.innerViews {
      let own = try size(of: inner, depth: depth + 1)
      sum = (sum.views + own.views, sum.parts + own.parts)
    }
    return sum
  }

  mutating func repeatItems(in view: inout View) throws(RenderError) {
    try limits.check(views: size.views, depth: path.steps.count + 1)
    if let items = view.items { view.subviews = try copies(for: items, in: view) }
    for step in view.innerSteps {
      path.steps.append(step)
      let isCopy = view.items != nil && step >= 0
      try view.change(at: step) { inner throws(RenderError) in
        // A list inside a copy still has the ids that its changes name.
        try repeatItems(in: &inner)
        if isCopy { try number(&inner, as: step) }
      }
      path.steps.removeLast()
    }
  }

  /// Gives a copy ids of its own. The number of an outer list comes first, as in `tag#0#2`.
  private mutating func number(_ copy: inout View, as index: Int) throws(RenderError) {
    var ids: Set<String> = []
    try count(parts: copy.collectIDs(in: &ids))
    guard !ids.isEmpty else { return }
    copy.rename { id in
      let cut = id.firstIndex(of: "#") ?? id.endIndex
      return ids.contains(id) ? "\(id[..<cut])#\(index)\(id[cut...])" : id
    }
  }

  mutating func noteContent(of view: View) {
    if let id = view.id {
      hasContent[id] =
        view.text?.hasContent == true || view.image?.file.isEmpty == false
        || view.items?.isEmpty == false
    }
    for inner in view.innerViews { noteContent(of: inner) }
  }

  mutating func hideEmpty(in view: inout View) throws(RenderError) {
    if view.items != nil { view.items = nil }
    if let id = view.hiddenUnless {
      guard let shows = hasContent[id] else {
        let message =
          "no view has the id \(id.quoted)" + id.suggestion(from: hasContent.keys.sorted())
        throw RenderError(.scene, message, at: path.place(of: "hiddenUnless", id: view.id))
      }
      (view.isHidden, view.hiddenUnless) = (view.isHidden || !shows, nil)
    }
    for step in view.innerSteps {
      path.steps.append(step)
      try view.change(at: step) { inner throws(RenderError) in try hideEmpty(in: &inner) }
      path.steps.removeLast()
    }
  }

  private mutating func copies(for items: [[Scene.Change]], in view: View) throws(RenderError)
    -> [View]
  {
    func place(_ key: String) -> String { path.place(of: key, id: view.id) }
    guard view.subviews.count == 1, let original = view.subviews.first else {
      throw RenderError(
        .scene, "expected one subview to repeat, but found \(view.subviews.count)",
        at: place("items"))
    }
    do {
      try count(items, of: size(of: original))
    } catch {
      throw error.located(at: place("items"))
    }
    let targets = try ChangeTargets(in: Scene(root: original), limits: limits)
    var copies: [View] = []
    for (index, changes) in items.enumerated() {
      var copy = original
      do {
        try copy.apply(changes, to: targets, by: &reader)
      } catch {
        throw RenderError(error.kind, error.diagnostic.description, at: place("items[\(index)]"))
      }
      copies.append(copy)
    }
    return copies
  }

  private mutating func count(_ items: [[Scene.Change]], of one: (views: Int, parts: Int))
    throws(RenderError)
  {
    size.views += (items.count - 1) * one.views
    try limits.check(views: size.views, depth: 0)
    changeBytes += items.joined().reduce(0) { $0 + $1.value.utf8.count }
    guard changeBytes <= limits.sceneBytes else { throw limits.sceneTooLarge }
    try count(parts: (items.count - 1) * one.parts + items.reduce(0) { $0 + $1.count })
  }

  private mutating func count(parts: Int) throws(RenderError) {
    size.parts += parts
    if size.parts > limits.sceneParts { throw limits.tooManyParts }
  }
}

extension View {
  fileprivate var innerViews: [View] {
    subviews + drawnViews.map(\.view) + [mask].compactMap { $0 }
  }

  /// What later stages walk in each copy. Long texts and ids count by their length.
  fileprivate var partCount: Int {
    let paths = drawing.map(\.path) + [shape?.path, shadow?.path, text?.path].compactMap { $0 }
    let lists: [Int?] = [
      animations.count, filters.count, backdropFilters.count, gradient?.colors.count,
      text?.shadows.count,
      text?.runs.reduce(0) { $0 + 1 + $1.text.utf8.count / 100 }, layout?.constraints.count,
      layout?.layoutGuides.count, id.map { $0.utf8.count / 100 },
    ]
    return paths.reduce(0) { $0 + 1 + $1.segments.count } + lists.reduce(0) { $0 + ($1 ?? 0) }
  }

  /// Gives the number of views that it has looked at.
  fileprivate func collectIDs(in ids: inout Set<String>) -> Int {
    ids.formUnion((layout?.layoutGuides ?? []) + [id].compactMap { $0 })
    return innerViews.reduce(1) { $0 + $1.collectIDs(in: &ids) }
  }

  fileprivate mutating func rename(_ new: (String) -> String) {
    id = id.map(new)
    if let other = hiddenUnless { hiddenUnless = new(other) }
    if var own = layout {
      own.layoutGuides = own.layoutGuides.map(new)
      own.constraints = own.constraints.map { $0.renaming(new) }
      layout = own
    }
    for step in innerSteps { change(at: step) { $0.rename(new) } }
  }
}
