import Dispatch
import Glibc
import WorkerThreads

/// A fixed number of threads and a bounded queue, served in order.
final class WorkerPool: Sendable {
  struct Load: Sendable {
    /// Places taken, whether waiting or running.
    var total = 0
    var running = 0
  }

  private typealias Task = (work: @Sendable () -> Void, then: @Sendable () -> Void)

  private let capacity: Int
  private let state = Locked<(load: Load, tasks: [Task])>((Load(), []))
  private let waiting = DispatchSemaphore(value: 0)

  init(workers: Int, queueLength: Int) {
    capacity = workers + queueLength
    for _ in 0..<workers { detachThread { while true { self.runNext() } } }
  }

  var load: Load { state.withLock { $0.load } }

  /// Takes a place for one call of `run`. False if the queue is full.
  func reserve() -> Bool {
    state.withLock { state in
      guard state.load.total < capacity else { return false }
      state.load.total += 1
      return true
    }
  }

  /// `then` runs once the place is free again, so that a client's next request finds it.
  func run(_ work: @escaping @Sendable () -> Void, then: @escaping @Sendable () -> Void) {
    state.withLock { $0.tasks.append((work, then)) }
    waiting.signal()
  }

  private func runNext() {
    waiting.wait()
    let task = state.withLock { state in
      state.load.running += 1
      return state.tasks.removeFirst()
    }
    task.work()
    state.withLock {
      $0.load.running -= 1
      $0.load.total -= 1
    }
    task.then()
  }
}

/// Starts a thread with room on its stack for the deepest scene, whatever `ulimit -s` says.
func detachThread(_ body: @escaping @Sendable () -> Void) {
  final class Box {
    let body: () -> Void
    init(_ body: @escaping () -> Void) { self.body = body }
  }
  var thread = pthread_t()
  var attributes = pthread_attr_t()
  pthread_attr_init(&attributes)
  defer { pthread_attr_destroy(&attributes) }
  pthread_attr_setstacksize(&attributes, 32 << 20)
  pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
  let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { box in
    if let box { Unmanaged<Box>.fromOpaque(box).takeRetainedValue().body() }
    return nil
  }
  pthread_create(&thread, &attributes, start, Unmanaged.passRetained(Box(body)).toOpaque())
}
