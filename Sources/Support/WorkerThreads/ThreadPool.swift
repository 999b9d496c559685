import Budgeting
import CSystem
import Glibc
import ViewDiagnostics

/// Every thread that the product starts. A thread that has finished its task waits for another.
///
/// Dispatch's pool cannot be used: its monitor traps in a sandboxed worker.
package enum ThreadPool {
  /// The stack of a pooled thread, whatever `ulimit -s` says.
  static let usualStackBytes = 8 << 20

  private static let idle = Locked<[Thread]>([])

  private final class Thread: @unchecked Sendable {
    /// A thread that wakes without a task ends.
    var task: (work: () -> Void, done: () -> Void)?
    let wake = Semaphore()
    let isPooled: Bool

    init(isPooled: Bool) { self.isPooled = isPooled }

    func run() {
      while let done = performTask() {
        // The thread is idle before its task counts as done, so the next task finds it.
        if isPooled { idle.withLock { $0.append(self) } }
        done()
        guard isPooled else { return }
        wake.wait()
      }
    }

    private func performTask() -> (() -> Void)? {
      guard let (work, done) = task.take() else { return nil }
      work()
      return done
    }
  }

  /// Runs `work` and then `done` on another thread. Gives false if the system has no thread left.
  static func start(stackBytes: Int = 0, _ work: @escaping () -> Void, done: @escaping () -> Void)
    -> Bool
  {
    let isPooled = stackBytes <= usualStackBytes
    if isPooled, let thread = idle.withLock({ $0.popLast() }) {
      thread.task = (work, done)
      thread.wake.signal()
      return true
    }
    let thread = Thread(isPooled: isPooled)
    thread.task = (work, done)
    let reference = Unmanaged.passRetained(thread)
    let isStarted = system_start_thread(max(stackBytes, usualStackBytes), reference.toOpaque()) {
      $0.map { Unmanaged<Thread>.fromOpaque($0).takeRetainedValue() }?.run()
      return nil
    }
    if !isStarted { reference.release() }
    return isStarted
  }

  /// Runs `work` on another thread and `meanwhile` on this one, and waits for both. Gives false, and
  /// runs neither, if the system has no thread left.
  package static func run(stackBytes: Int = 0, _ work: () -> Void, meanwhile: () -> Void = {})
    -> Bool
  {
    withoutActuallyEscaping(work) { work in
      // The other thread may hold its closure a moment longer than `work` may live.
      var lent: (() -> Void)? = work
      defer { lent = nil }
      let finished = Semaphore()
      guard start(stackBytes: stackBytes, { lent?() }, done: finished.signal) else { return false }
      meanwhile()
      finished.wait()
      return true
    }
  }

  /// Starts work that nobody waits for.
  package static func detach(_ work: @escaping @Sendable () -> Void) throws(RenderError) {
    guard start(work, done: {}) else { throw RenderError(.system, "cannot start a thread") }
  }

  /// Ends the idle threads. A sandbox confines only the threads that start after it is entered.
  package static func drain() {
    idle.withLock { threads in while let thread = threads.popLast() { thread.wake.signal() } }
  }
}

final class Semaphore: @unchecked Sendable {
  private let handle = UnsafeMutablePointer<sem_t>.allocate(capacity: 1)

  init() { sem_init(handle, 0, 0) }

  deinit { handle.deallocate() }

  func signal() { sem_post(handle) }

  /// A signal handler may interrupt the wait, which then starts again.
  func wait() { while sem_wait(handle) != 0 {} }
}
