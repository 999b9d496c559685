import ViewTree
import WorkerThreads

extension Scene {
  /// Gives views new values. Their order plays no part, but the last change to a key counts.
  ///
  /// If it throws, the scene is as it was.
  public mutating func apply(_ changes: [Change], limits: Limits = Limits()) throws(RenderError) {
    guard !changes.isEmpty else { return }
    guard changes.count <= Change.limit else {
      throw RenderError(.limit, "there are more changes than the limit of \(Change.limit.grouped)")
    }
    let targets = try ChangeTargets(in: self, limits: limits)
    let work = try changes.map { change throws(RenderError) in
      (change: change, target: try targets.target(of: change.key))
    }
    var reader = ChangeReader(limits: limits, sets: source.sets)
    var changed = root
    try DeepStack(levels: root.depth(upTo: limits.depth)).run { () throws(RenderError) in
      for (change, target) in work.sorted(by: {
        $0.target.rank.lexicographicallyPrecedes($1.target.rank)
      }) {
        try changed.modify(at: target.path.steps[...]) { view throws(RenderError) in
          try reader.read(change, into: &view, by: target.field)
        }
      }
    }
    root = changed
    source.warnings += reader.warnings.prefix(Diagnostic.warningLimit)
  }
}

extension View {
  fileprivate mutating func modify(
    at steps: ArraySlice<Int>, _ body: (inout View) throws(RenderError) -> Void
  ) throws(RenderError) {
    guard let step = steps.first else { return try withSpareStyles(body) }
    try change(at: step) { inner throws(RenderError) in
      try inner.modify(at: steps.dropFirst(), body)
    }
  }
}
