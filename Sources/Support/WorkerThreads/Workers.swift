@_exported import Budgeting
import CSystem
import Glibc
import Synchronization
import ViewTree

/// The threads that one render may use. Work is split the same way for any number of them, so the
/// bytes never differ.
package struct Workers: Sendable {
  /// The most threads that work at once.
  package let count: Int
  /// What their work is charged to.
  package let budget: Budget

  private let stack: DeepStack?

  /// The cores that this process may run on, unless `VIEWRASTER_THREADS` gives another number.
  package static let available: Int = {
    if let chosen = getenv("VIEWRASTER_THREADS").flatMap({ Int(String(cString: $0)) }), chosen > 0 {
      return chosen
    }
    return max(1, Int(system_core_count()))
  }()

  /// Makes workers; by default one to a core.
  package init(
    count: Int = Workers.available, budget: Budget = .unlimited, stack: DeepStack? = nil
  ) {
    self.count = max(1, count)
    self.budget = budget
    self.stack = stack
  }

  /// The same threads, with the budget of a movie's next frame.
  package var forNextFrame: Workers {
    Workers(count: count, budget: Budget(after: budget), stack: stack)
  }

  /// The same threads, for doing work again that has been charged once.
  package var paidAlready: Workers {
    Workers(count: count, budget: budget.paidAlready, stack: stack)
  }

  /// Just the calling thread, with the same budget.
  package var alone: Workers { Workers(count: 1, budget: budget) }

  /// Transforms items in parallel. If several fail, the error is that of the first in order.
  @discardableResult
  package func map<Item: Sendable, Output: Sendable>(
    _ items: [Item], _ transform: @Sendable (Item) throws -> Output
  )
    throws(RenderError) -> [Output]
  {
    let next = Atomic(0)
    let results = Locked([Result<Output, RenderError>?](repeating: nil, count: items.count))
    let work: @Sendable () -> Void = {
      while case let index = next.add(1, ordering: .relaxed).oldValue, index < items.count {
        let result = Result {
          try budget.checkDeadline()
          return try transform(items[index])
        }.mapError(RenderError.init)
        results.withLock { $0[index] = result }
        if case .failure = result { next.store(items.count, ordering: .relaxed) }
      }
    }
    let threads = min(count, items.count)
    if let stack, threads > 1 {
      try stack.run(threads: threads, work)
    } else {
      Thread.run(work, count: threads - 1, stackBytes: nil, meanwhile: work)
    }
    return try results.withLock { $0 }.compactMap { $0 }.map { result throws(RenderError) in
      try result.get()
    }
  }
}
