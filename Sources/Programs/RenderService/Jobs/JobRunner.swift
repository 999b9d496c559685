import Dispatch
import Fetching
import FileAccess
import Glibc
import ViewRaster
import WorkerThreads

/// Takes jobs from the queue while it has room, and removes those whose time is over.
final class JobRunner: Sendable {
  /// What jobs share with requests.
  struct Context: Sendable {
    let settings: Settings
    let provisions: Provisions
    let pool: WorkerPool
    let log: RequestLog
    let metrics: Metrics
  }

  private struct State {
    var figures = JobFigures()
    /// The jobs that render, and all that are held. The others wait for an upload or a callback.
    var (rendering, held) = (0, 0)
    var isStopping = false
  }

  let context: Context
  let storage: Storage
  let sender: Sender
  private let state = Locked(State())
  private let bell = DispatchSemaphore(value: 0)

  /// Every job that is held has a thread.
  private static let mostHeld = 256

  init(_ context: Context, storage: Storage, sender: Sender) throws(RenderError) {
    (self.context, self.storage, self.sender) = (context, storage, sender)
    measure()
    try ThreadPool.detach { [self] in
      while true { if !startNext() { _ = bell.wait(timeout: .now() + .milliseconds(250)) } }
    }
    try ThreadPool.detach { [self] in
      for round in 0... {
        let time = Job.now - context.settings.jobs.keep
        let removed = try? storage.removeJobs(endedBefore: time)
        if round % 3600 == 0 { try? storage.removeOrphans() }
        measure()
        if removed ?? 0 == 0 { sleep(1) }
      }
    }
  }

  var figures: JobFigures {
    state.withLock { state in
      var figures = state.figures
      figures.running = state.rendering
      return figures
    }
  }

  var isStopping: Bool { state.withLock { $0.isStopping } }

  /// Jobs that render go back to the queue.
  func stop() { state.withLock { $0.isStopping = true } }

  func didChangeQueue() {
    measure()
    bell.signal()
  }

  private func measure() {
    let known = try? storage.store.figures()
    state.withLock { state in
      state.figures = known ?? state.figures
      state.figures.isReachable = known != nil
    }
  }

  private func startNext() -> Bool {
    let settings = context.settings
    let places = settings.jobs.chosenWorkers ?? max(1, settings.workers / 2)
    // Accepted jobs go on past the folder's bound, until their results have doubled it.
    let hasRoom = state.withLock {
      !$0.isStopping && $0.rendering < places && $0.held < Self.mostHeld + places
        && $0.figures.bytes / 2 <= settings.jobs.folderBytes
    }
    guard hasRoom, let claim = try? storage.store.claim() else { return false }
    state.withLock { ($0.rendering, $0.held) = ($0.rendering + 1, $0.held + 1) }
    let work: @Sendable () -> Void = { [self] in
      JobRun(claim, by: self).perform {
        state.withLock { $0.rendering -= 1 }
        bell.signal()
      }
      state.withLock { $0.held -= 1 }
      measure()
    }
    if (try? ThreadPool.detach(work)) == nil { work() }
    return true
  }
}
