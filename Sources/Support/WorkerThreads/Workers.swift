@_exported import Budgeting
import CSystem
import Glibc
import Synchronization
import ViewDiagnostics

/// The threads that one render may use. Work is split the same way for any number of them, so the
/// bytes never differ.
package struct Workers: Sendable {
  /// The most threads that work at once.
  package let count: Int
  /// What their work is charged to.
  package let budget: Budget

  private let stack: DeepStack
  private let team: Team

  /// The cores that this process may run on, unless `VIEWRASTER_THREADS` gives another number.
  package static let available: Int = {
    if let chosen = getenv("VIEWRASTER_THREADS").flatMap({ Int(String(cString: $0)) }), chosen > 0 {
      return chosen
    }
    return max(1, Int(system_core_count()))
  }()

  /// Workers that are given one `team` share its threads.
  package init(
    count: Int = Workers.available, team: Team? = nil, budget: Budget = .unlimited,
    stack: DeepStack = DeepStack(levels: 0)
  ) {
    self.count = max(1, count)
    self.team = team ?? Team(size: count)
    self.budget = budget
    self.stack = stack
  }

  /// The same threads, with the budget of a movie's next frame.
  package var forNextFrame: Workers {
    Workers(count: count, team: team, budget: Budget(after: budget), stack: stack)
  }

  /// The same threads, for doing work again that has been charged once.
  package var paidAlready: Workers {
    Workers(count: count, team: team, budget: budget.paidAlready, stack: stack)
  }

  /// Just the calling thread, with the same budget.
  package var alone: Workers { Workers(count: 1, team: team, budget: budget) }

  /// Transforms items in parallel. If several fail, the error is that of the first in order.
  @discardableResult
  package func map<Item: Sendable, Output: Sendable>(
    _ items: [Item], _ transform: @Sendable (Item) throws -> Output
  )
    throws(RenderError) -> [Output]
  {
    let next = Atomic(0)
    let outputs = Locked([Output?](repeating: nil, count: items.count))
    let failure = FirstFailure()
    loop { loop in
      guard !failure.hasHappened, case let index = next.add(1, ordering: .relaxed).oldValue,
        index < items.count
      else { return false }
      loop.recruit(items.count - index - 1)
      return failure.attempt(index) {
        try budget.checkDeadline()
        let output = try transform(items[index])
        outputs.withLock { $0[index] = output }
      }
    }
    try failure.check()
    return outputs.withLock { $0.compactMap { $0 } }
  }

  func loop(_ step: @Sendable (Team.Loop) -> Bool) {
    team.loop(threads: count, stackBytes: stack.bytes, step)
  }
}

/// The error of the earliest item that failed, so that it does not depend on the threads' pace.
struct FirstFailure: Sendable {
  private let first = Locked<(index: Int, error: RenderError)?>(nil)

  var hasHappened: Bool { first.withLock { $0 != nil } }

  /// Gives whether the item's work succeeded.
  func attempt(_ index: Int, _ work: () throws -> Void) -> Bool {
    guard case .failure(let error) = Result(catching: work) else { return true }
    first.withLock { if index < $0?.index ?? .max { $0 = (index, RenderError(error)) } }
    return false
  }

  func check() throws(RenderError) { if let error = first.withLock({ $0?.error }) { throw error } }
}
