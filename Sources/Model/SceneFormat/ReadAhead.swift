import CJSON
import ViewTree

/// Reads the first views of long lists while another thread is still parsing the rest of the file.
///
/// It only spares work. At the first error or warning it gives up and leaves those views to the
/// reader of the whole file, which knows their places. So no result depends on how far it came.
final class ReadAhead {
  /// The first views of one list.
  struct Start {
    var views: [View] = []
    /// What they hold, without themselves.
    var counts = SceneReader.Counts()
    /// The levels of the deepest of them.
    var levels = 0
    /// The index of the first item that is not read.
    var next: UInt32
  }

  /// A shorter text is parsed sooner than a thread would repay its start.
  static let leastBytes = 200_000
  /// Any thread has the stack for this depth.
  private static let deepestNesting = 24
  /// Each batch looks all keys up again.
  private static let mostKeys = 256

  private let limits: Limits
  private let sets: (any NamedSets)?
  private var starts: [UInt32: Start] = [:]
  /// All that was read, so that the limits hold here too.
  private var counts = SceneReader.Counts()
  private var hasGivenUp = false
  /// The views that the reader of the whole file did not have to read.
  var usedCount = 0

  init(limits: Limits, sets: (any NamedSets)?) {
    self.limits = limits
    self.sets = sets
  }

  /// Reads views until another thread has parsed the whole tape.
  func listen(to tape: UnsafePointer<JSONTape>) {
    let listener = JSONListener(context: Unmanaged.passUnretained(self).toOpaque()) {
      unsafeBitCast($0, to: ReadAhead.self).hear(of: $1)
    }
    withExtendedLifetime(self) { json_tape_listen(tape, listener) }
  }

  /// Hands over what was read of a list.
  func takeStart(of list: JSON) -> Start? {
    starts.isEmpty ? nil : starts.removeValue(forKey: list.index)
  }

  private func hear(of items: JSONItems) {
    guard !hasGivenUp, items.tape.deepestNesting <= Self.deepestNesting,
      items.tape.keyCount <= Self.mostKeys
    else { return }
    withUnsafePointer(to: items.tape) { tape in
      let list = JSON(tape: tape, index: items.list)
      guard list.key(at: Int(items.key)).foldedName == "subviews" else { return }
      var start = takeStart(of: list) ?? Start(next: items.list + 1)
      // The first long list is often the only one, and would be copied each time that it grows.
      if counts.views == 0 { start.views.reserveCapacity(min(items.likelyCount, limits.views)) }
      let batch = JSON.Children(
        upcoming: JSON(tape: tape, index: start.next), remaining: items.count - start.views.count)
      hasGivenUp = !read(batch, into: &start)
      start.next = items.end
      if !hasGivenUp { starts[items.list] = start }
    }
  }

  /// Gives false if there is anything to say about them.
  private func read(_ batch: JSON.Children, into start: inout Start) -> Bool {
    counts.views += batch.remaining
    let reader = SceneReader(
      batch.upcoming, limits: limits, sets: sets, counts: counts, ahead: self)
    guard let levels = try? reader.readSubviews(batch, into: &start.views) else { return false }
    start.levels = max(start.levels, levels)
    start.counts.views += reader.counts.views - counts.views
    start.counts.parts += reader.counts.parts - counts.parts
    counts = reader.counts
    return reader.warnings.all.isEmpty
  }
}
