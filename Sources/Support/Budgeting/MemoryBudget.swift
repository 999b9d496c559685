import Synchronization
import ViewDiagnostics

/// Counts the bytes that one render context holds, apart from its output.
package final class MemoryBudget: Sendable {
  /// A share of the budget, which is given back when the lease ends.
  package final class Lease: Sendable {
    private let budget: MemoryBudget
    private let bytes: Int

    fileprivate init(_ bytes: Int, of budget: MemoryBudget) {
      self.budget = budget
      self.bytes = bytes
    }

    deinit { budget.used.subtract(bytes, ordering: .relaxed) }
  }

  /// What holds leases only to save work, and can end them.
  package protocol Spare: AnyObject, Sendable {
    /// Ends them all.
    func letGo()
  }

  /// `limit` is in bytes.
  package let limit: Int
  private let used = Atomic(0)
  private let spare = Locked<(any Spare)?>(nil)

  /// Has a cache emptied before anything is refused, so that it never decides a refusal.
  package func reclaim(from cache: (any Spare)?) { spare.withLock { $0 = cache } }

  package init(limit: Int) { self.limit = limit }

  /// Takes bytes before they are allocated. In floating point, since a size may overflow.
  package func lease(_ bytes: Double) throws(RenderError) -> Lease {
    let count = bytes < 1e15 ? Int(bytes) : 1 << 50
    let total = used.add(count, ordering: .relaxed).newValue
    let lease = Lease(count, of: self)
    if total > limit { spare.withLock { $0?.letGo() } }
    guard total <= limit || used.load(ordering: .relaxed) <= limit else {
      throw RenderError(
        .limit, "the scene needs more offscreen memory than the limit of \(limit.grouped) bytes")
    }
    return lease
  }
}
