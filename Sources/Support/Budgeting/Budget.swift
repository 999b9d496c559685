import Synchronization
import ViewDiagnostics

/// What one render may use: time, memory and work. All that a scene can make large is charged here,
/// before it is done wherever its cost can be foreseen.
///
/// Work is counted and never timed, so a scene is refused alike on any machine and any number of
/// threads.
package final class Budget: Sendable {
  private final class Account: Sendable {
    let spent = Atomic(0)
  }

  /// No other budget of the process has it.
  package let id = Budget.count.add(1, ordering: .relaxed).newValue
  /// When the time is up. Nil if there is no hurry.
  package let deadline: ContinuousClock.Instant?
  private let memory: MemoryBudget
  private let steps: Int
  private let accounts = Work.allCases.map { _ in Account() }
  private let parts = Atomic(0)
  private let pixels = Atomic(0)

  private static let count = Atomic(0)

  /// The budget of work whose size no scene decides.
  package static let unlimited = Budget(memory: MemoryBudget(limit: .max), steps: .max)

  /// `memory` may outlive the render.
  package init(memory: MemoryBudget, steps: Int, timeLimit: Duration? = nil) {
    self.memory = memory
    self.steps = steps
    // The clock's arithmetic traps on a span of ages.
    deadline = timeLimit.map { .now + $0.clamped(to: .seconds(-1) ... .seconds(1e9)) }
  }

  /// The budget of the next frame of a movie, which has this one's deadline.
  package init(after last: Budget) {
    memory = last.memory
    steps = last.steps
    deadline = last.deadline
    widen(forParts: last.parts.load(ordering: .relaxed))
  }

  /// The same time and memory, for doing work again that has been charged once.
  package var paidAlready: Budget {
    Budget(memory: memory, steps: .max, timeLimit: deadline.map { $0 - .now })
  }

  /// Takes note of the job's size, with which the allowances grow: its views and shapes, and the
  /// pixels of each picture that is painted.
  package func widen(forParts partCount: Int = 0, pixels area: Double = 0) {
    parts.add(partCount, ordering: .relaxed)
    pixels.add(Int(min(area, 1e12)), ordering: .relaxed)
  }

  /// Throws once the time is up.
  package func checkDeadline() throws(RenderError) {
    if let deadline, ContinuousClock.now > deadline {
      throw RenderError(.deadline, "the deadline passed")
    }
  }

  /// Takes bytes before they are allocated.
  package func lease(_ bytes: Double) throws(RenderError) -> MemoryBudget.Lease {
    try memory.lease(bytes)
  }

  /// Charges steps of about a nanosecond each, and checks the deadline.
  package func spend(_ cost: Double, on work: Work) throws(RenderError) {
    try checkDeadline()
    guard steps < .max else { return }
    let total = accounts[work.rawValue].spent.add(Self.whole(cost), ordering: .relaxed).newValue
    try check(total, on: work)
  }

  /// Refuses at once what `spend` would refuse bit by bit. It charges nothing.
  package func foresee(atLeast cost: Double, on work: Work) throws(RenderError) {
    try check(accounts[work.rawValue].spent.load(ordering: .relaxed) + Self.whole(cost), on: work)
  }

  private static func whole(_ cost: Double) -> Int { cost < 1e16 ? Int(cost) : 1 << 54 }

  private func check(_ total: Int, on work: Work) throws(RenderError) {
    guard total > steps else { return }
    let growth = work.growth(
      parts: Double(parts.load(ordering: .relaxed)), pixels: Double(pixels.load(ordering: .relaxed))
    )
    let allowance = Double(steps) * (1 + growth)
    guard Double(total) > allowance else { return }
    let limit =
      "the work limit of \(Int(allowance.rounded()).grouped) steps for a scene of this size"
    throw RenderError(.limit, "\(work.subject) would pass \(limit); \(work.usualCause)")
  }
}
