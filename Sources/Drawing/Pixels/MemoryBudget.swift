import Synchronization
import ViewTree

/// Counts the bytes that one render holds in bitmaps other than its output.
package final class MemoryBudget: Sendable {
  private let limit: Int
  private let used = Atomic(0)

  package init(limit: Int) { self.limit = limit }

  package func reserve(_ bytes: Double) throws(RenderError) {
    let count = Int(min(bytes, 1e15))
    guard used.add(count, ordering: .relaxed).newValue > limit else { return }
    release(count)
    throw RenderError(.limit, "the scene needs more offscreen memory than the limit of \(limit.grouped) bytes")
  }

  /// Gives back what `reserve` took.
  package func release(_ bytes: Int) { used.subtract(bytes, ordering: .relaxed) }
}
