import ViewTree
import WorkerThreads

extension Scene {
  /// Gives views new values. Their order plays no part, but the last change to a key counts.
  ///
  /// If it throws, the scene is as it was.
  public mutating func apply(_ changes: [Change], limits: Limits = Limits()) throws(RenderError) {
    guard !changes.isEmpty else { return }
    let targets = try ChangeTargets(in: self, limits: limits)
    var reader = ChangeReader(limits: limits, sets: source.sets)
    var changed = root
    try DeepStack(levels: root.depth(upTo: limits.depth)).run { () throws(RenderError) in
      try changed.apply(changes, to: targets, by: &reader)
    }
    root = changed
    source.warnings += reader.warnings.prefix(Diagnostic.warningLimit)
  }
}

extension View {
  mutating func apply(
    _ changes: [Scene.Change], to targets: ChangeTargets, by reader: inout ChangeReader
  ) throws(RenderError) {
    guard changes.count <= Scene.Change.limit else {
      throw RenderError(
        .limit, "there are more changes than the limit of \(Scene.Change.limit.grouped)")
    }
    let work = try changes.map { change throws(RenderError) in
      (change: change, target: try targets.target(of: change.key))
    }
    for (change, target) in work.sorted(by: {
      $0.target.rank.lexicographicallyPrecedes($1.target.rank)
    }) {
      try modify(at: target.path.steps[...]) { view throws(RenderError) in
        if change.value.isEmpty, view.takeEmptyString(for: target) { return }
        try reader.read(change, into: &view, by: target.field)
      }
    }
  }

  /// It clears content, and leaves a number or a colour as it is. Gives false for a key that takes
  /// it as text.
  private mutating func takeEmptyString(for target: ChangeTargets.Target) -> Bool {
    switch target.key {
    case "image": image?.source = ""
    case "video": image?.video = nil
    case "attributedText": text?.runs = [Text.Run("")]
    case "items": items = []
    default: return !target.field.isText
    }
    return true
  }

  private mutating func modify(
    at steps: ArraySlice<Int>, _ body: (inout View) throws(RenderError) -> Void
  ) throws(RenderError) {
    guard let step = steps.first else { return try withSpareStyles(body) }
    try change(at: step) { inner throws(RenderError) in
      try inner.modify(at: steps.dropFirst(), body)
    }
  }
}
