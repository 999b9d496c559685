import CJSON
import ViewTree
import WorkerThreads

/// Reads the values of changes as a scene's would be read. Together they have one scene's limits.
struct ChangeReader {
  private(set) var warnings: [Diagnostic] = []
  private let limits: Limits
  private let sets: (any NamedSets)?
  private var counts = SceneReader.Counts()

  /// Each value is read as the only item of a list, which has this place.
  private static let itemPlace = "[0]"

  init(limits: Limits, sets: (any NamedSets)?) {
    self.limits = limits
    self.sets = sets
  }

  mutating func read(_ change: Scene.Change, into view: inout View, by field: Field<View>)
    throws(RenderError)
  {
    func place(_ inner: String?) -> String {
      let isInside = inner?.hasPrefix(Self.itemPlace) == true
      return change.key.withoutControls
        + (isInside ? inner?.dropFirst(Self.itemPlace.count) ?? "" : "")
    }
    do throws(RenderError) {
      guard change.value.utf8.count <= limits.sceneBytes else { throw limits.sceneTooLarge }
      var found: [Diagnostic]?
      if change.isJSON || !field.isText {
        found = try read(json: change.value.utf8, into: &view, by: field)
      }
      if found == nil {
        found = try read(json: JSONValue.string(change.value).bytes(), into: &view, by: field)
      }
      warnings += (found ?? []).map { Diagnostic($0.message, at: place($0.place)) }
    } catch {
      if change.mayHaveDecimalComma, !field.isText {
        let number = Scene.Change(change.key, to: change.value.replacing(",", with: "."))
        if (try? read(number, into: &view, by: field)) != nil { return }
      }
      throw RenderError(error.kind, error.diagnostic.message, at: place(error.diagnostic.place))
    }
  }

  /// Gives the warnings, or nil if the text is not one JSON value.
  private mutating func read(
    json text: some Sequence<UInt8>, into view: inout View, by field: Field<View>
  ) throws(RenderError) -> [Diagnostic]? {
    let list = Array("[".utf8) + text + "\n]".utf8
    do throws(RenderError) {
      return try JSON.parse(list, limits: limits) { top throws(RenderError) in
        var items = top.children
        guard top.count == 1, let item = items.next() else { return nil }
        let reader = SceneReader(top, limits: limits, sets: sets, counts: counts)
        try DeepStack(levels: top.deepestNesting / 2).run { () throws(RenderError) in
          try field.read(&view, reader.value(item))
        }
        counts = reader.counts
        return reader.warnings.all
      }
    } catch {
      guard error.kind == .syntax else { throw error }
      return nil
    }
  }
}
