import Dispatch
import Fetching
import FileAccess
import Glibc
import ViewRaster
import WorkerThreads

/// A fixed number of worker processes and a bounded queue, served in order.
///
/// One thread attends each worker and replaces it when it ends. Another ends the requests that are
/// late or abandoned, so that no reply waits for the work to stop. Whoever takes a ticket out of
/// the state finishes it.
final class WorkerPool: Sendable {
  /// Why a worker was replaced.
  enum Loss: String, CaseIterable {
    case crash, deadline, abandoned
  }

  /// What the metrics show.
  struct Figures {
    var waiting = 0
    var busy = 0
    var ready = 0
    var bytesPerWorker = 0
    var losses: [Loss: Int] = [:]
    var cache = TextureCache.Usage()
  }

  private struct State {
    var waiting: [Ticket] = []
    var running: [Ticket] = []
    /// The last has the warmest caches.
    var idle: [WorkerProcess] = []
    /// The places whose last worker could not be started.
    var vacancies: Set<Int> = []
    var figures = Figures()
    var lastRequest: ContinuousClock.Instant?
  }

  private let settings: Settings
  private let provisions: Provisions
  let fetcher: Fetcher?
  private let state = Locked(State())

  /// Starts the workers, and waits until they are ready.
  init(_ settings: Settings, provisions: Provisions) throws(RenderError) {
    self.settings = settings
    self.provisions = provisions
    let prefixes = settings.grants.urlPrefixes
    fetcher =
      prefixes.isEmpty ? nil : try Fetcher(allowing: prefixes, cacheBytes: settings.urlCacheBytes)
    let starts = Locked<[Result<Greeting, RenderError>]>([])
    let started = DispatchSemaphore(value: 0)
    for place in 0..<settings.workers {
      try ThreadPool.detach { [self] in
        employWorker(at: place, isTrial: place == 0) { start in
          starts.withLock { $0.append(start) }
          started.signal()
        }
        while true { employWorker(at: place) { _ in } }
      }
    }
    for _ in 0..<settings.workers { started.wait() }
    let greetings = try starts.withLock { $0 }.map { start throws(RenderError) in try start.get() }
    for warning in Set(greetings.flatMap(\.warnings)).sorted() {
      Console.say("warning: \(warning)")
    }
    try ThreadPool.detach { [self] in
      while true {
        usleep(20_000)
        endLateAndAbandoned()
      }
    }
  }

  /// `canWork` is false while no worker runs and none can be started.
  var canWork: Bool { state.withLock { $0.vacancies.count < settings.workers } }

  var figures: Figures {
    state.withLock { state in
      var figures = state.figures
      figures.waiting = state.waiting.count
      figures.bytesPerWorker = settings.workerShare.memoryBytes
      figures.busy = state.running.count
      return figures
    }
  }

  /// Whether it has had a request in the last two seconds.
  var isInDemand: Bool {
    state.withLock { $0.lastRequest.map { $0 + .seconds(2) > .now } ?? false }
  }

  /// Gives false if the queue is full. `prepare` runs only if it is not, before any worker can
  /// finish.
  func submit(_ ticket: Ticket, prepare: () -> Void) -> Bool {
    state.withLock { state in
      guard state.waiting.count + state.running.count < settings.workers + settings.queueLength
      else { return false }
      prepare()
      state.lastRequest = .now
      state.waiting.append(ticket)
      state.idle.popLast()?.bell.signal()
      return true
    }
  }

  /// Starts a worker, tells how that went, and returns when the worker has ended.
  private func employWorker(
    at place: Int, isTrial: Bool = false, didStart: (Result<Greeting, RenderError>) -> Void
  ) {
    do {
      let worker = try WorkerProcess(settings)
      var provisions = provisions
      provisions.isTrial = isTrial
      let greeting = try worker.waitUntilReady(with: provisions)
      state.withLock { state in
        state.vacancies.remove(place)
        state.figures.ready += 1
      }
      didStart(.success(greeting))
      attend(worker)
    } catch {
      state.withLock { _ = $0.vacancies.insert(place) }
      didStart(.failure(error))
      usleep(200_000)
    }
  }

  /// Hands a worker one ticket after another, until it ends.
  private func attend(_ worker: WorkerProcess) {
    var cache = TextureCache.Usage()
    defer {
      worker.end()
      state.withLock { state in
        state.figures.ready -= 1
        state.figures.cache.bytes -= cache.bytes
      }
    }
    while let (ticket, order, body) = nextTicket(for: worker) {
      let waited = ticket.issued.duration(to: .now)
      let allowance = allowance(for: ticket, on: worker)
      let services = WorkerProcess.Services(
        fetch: { [self] in fetcher?.fetch($0, within: allowance) ?? [] },
        didProgress: { [self] _ in state.withLock { _ in ticket.moves = true } })
      let performed = worker.perform(order, body: .bytes(body), services: services)
      guard let delivery = performed else { return reportCrash(of: worker, during: ticket) }
      // A ticket that is gone was late or abandoned, and its worker has been killed.
      guard claim(ticket) else { return }
      state.withLock { $0.figures.cache.add(delivery.cache, less: cache) }
      cache = delivery.cache
      var reply = delivery.reply
      reply.durations[.queue] = waited
      ticket.finish(reply)
    }
  }

  /// The last fifth of the time is left for drawing, perhaps with a placeholder.
  private func allowance(for ticket: Ticket, on worker: WorkerProcess) -> Allowance {
    Allowance(
      bytes: settings.workerShare.limits.urlBytes,
      until: ticket.issued + .seconds(0.8 * settings.timeout), isWanted: { worker.isAlive })
  }

  /// Gives nil if the worker dies while it waits.
  private func nextTicket(for worker: WorkerProcess) -> (Ticket, Order, [UInt8])? {
    while worker.isAlive {
      if let work = state.withLock({ takeTicket(from: &$0, for: worker) }) { return work }
      _ = worker.bell.wait(timeout: .now() + .milliseconds(50))
    }
    state.withLock { state in
      state.idle.removeAll { $0 === worker }
      state.figures.losses[.crash, default: 0] += 1
    }
    return nil
  }

  private func takeTicket(from state: inout State, for worker: WorkerProcess) -> (
    Ticket, Order, [UInt8]
  )? {
    let place = state.idle.firstIndex { $0 === worker }
    guard !state.waiting.isEmpty else {
      if place == nil { state.idle.append(worker) }
      return nil
    }
    if let place { state.idle.remove(at: place) }
    // A lone request may use the cores that are idle.
    var order = state.waiting[0].order
    order.threads = settings.cores / (state.waiting.count + state.running.count)
    let ticket = state.waiting.removeFirst()
    ticket.worker = worker
    state.running.append(ticket)
    defer { ticket.body = [] }
    return (ticket, order, ticket.body)
  }

  private func claim(_ ticket: Ticket) -> Bool {
    state.withLock { state in
      state.running.firstIndex { $0 === ticket }.map { state.running.remove(at: $0) } != nil
    }
  }

  private func reportCrash(of worker: WorkerProcess, during ticket: Ticket) {
    let ending = worker.end()
    guard claim(ticket) else { return }
    state.withLock { $0.figures.losses[.crash, default: 0] += 1 }
    let memory = "its \(settings.workerShare.memoryBytes.grouped) bytes of memory"
    let detail = "the worker \(ending); the request may need more than \(memory)"
    ticket.finish(Reply(.workerEnded, detail))
  }

  private func endLateAndAbandoned() {
    let cutOff = ContinuousClock.now - .seconds(settings.timeout)
    let ended = state.withLock { state in
      var ended: [(ticket: Ticket, loss: Loss)] = []
      func hasEnded(_ ticket: Ticket) -> Bool {
        let isLate = ticket.issued < cutOff
        guard isLate || ticket.checkWhetherClientLeft() else { return false }
        ended.append((ticket, isLate ? .deadline : .abandoned))
        return true
      }
      state.waiting.removeAll(where: hasEnded)
      state.running.removeAll(where: hasEnded)
      for (ticket, loss) in ended where ticket.worker != nil {
        state.figures.losses[loss, default: 0] += 1
      }
      return ended
    }
    for (ticket, loss) in ended {
      ticket.worker?.kill()
      ticket.finish(
        loss == .deadline
          ? .late(timeout: settings.timeout, moves: state.withLock { _ in ticket.moves }) : nil)
    }
  }
}

extension TextureCache.Usage {
  /// Takes in how one worker's figures have changed.
  fileprivate mutating func add(_ new: Self, less old: Self) {
    bytes &+= new.bytes &- old.bytes
    hits &+= new.hits &- old.hits
    misses &+= new.misses &- old.misses
  }
}
