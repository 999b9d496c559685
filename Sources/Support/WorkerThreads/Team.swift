import Budgeting

/// A number of threads that loops share, so that nested loops never run more at once.
package final class Team: Sendable {
  /// The threads that may still join. The one that starts the work is already counted.
  private let spare: Locked<Int>

  package init(size: Int) { spare = Locked(max(1, size) - 1) }

  /// Calls `step` on this thread until it gives false, and likewise on the threads that it recruits.
  /// It returns once all of them are done.
  func loop(threads: Int, stackBytes: Int, _ step: @Sendable (Loop) -> Bool) {
    withoutActuallyEscaping(step) { step in
      let loop = Loop(team: self, limit: threads, stackBytes: stackBytes, step: step)
      loop.run()
      if !loop.leave() { loop.finished.wait() }
      loop.step = nil
    }
  }

  final class Loop: @unchecked Sendable {
    fileprivate var step: ((Loop) -> Bool)?
    fileprivate let finished = Semaphore()
    private let team: Team
    private let limit, stackBytes: Int
    /// The threads in the loop. The team's lock guards it.
    private var members = 1

    fileprivate init(team: Team, limit: Int, stackBytes: Int, step: @escaping (Loop) -> Bool) {
      (self.team, self.limit, self.stackBytes, self.step) = (team, limit, stackBytes, step)
    }

    /// Calls in up to `count` more threads, as far as the team can spare them.
    func recruit(_ count: Int) {
      let granted = team.spare.withLock { spare in
        let granted = min(count, spare, limit - members)
        spare -= granted
        members += granted
        return granted
      }
      for _ in 0..<granted {
        let isStarted = ThreadPool.start(stackBytes: stackBytes, run) { [self] in
          if leave() { finished.signal() }
        }
        if !isStarted { _ = leave() }
      }
    }

    fileprivate func run() { while step?(self) == true {} }

    /// Gives true to the last thread, whose place in the team passes to the loop's caller.
    fileprivate func leave() -> Bool {
      team.spare.withLock { spare in
        members -= 1
        if members > 0 { spare += 1 }
        return members == 0
      }
    }
  }
}
