import CHTTP
import Glibc
import Synchronization
import ViewRaster

/// The service on a socket. One thread does all network work. It never looks into a body: worker
/// processes do that.
package final class Server: DaemonDelegate, @unchecked Sendable {
  private let settings: Settings
  private let listener: Listener
  private let routes: Routes
  private let pool: WorkerPool
  private let jobs: JobDesk
  private let watchdog: Watchdog
  private let log: RequestLog
  private let metrics = Metrics()
  private let isDraining = Atomic(false)
  private let openExchanges = Atomic(0)
  private var uploads: BodyMemory
  private var replies: BodyMemory

  package var url: String { "http://" + listener.address }

  package init(_ settings: Settings) throws(RenderError) {
    self.settings = settings
    let provisions = try Provisions(settings)
    _ = try ConfinedAssets(folder: settings.assets)
    listener = try Listener(host: settings.host, port: settings.port)
    let gate = try Gate(settings, isLoopback: listener.isLoopback)
    routes = Routes(gate: gate, templates: provisions.templates.map(\.name))
    pool = try WorkerPool(settings, provisions: provisions)
    log = try RequestLog()
    let runner = JobRunner.Context(
      settings: settings, provisions: provisions, pool: pool, log: log, metrics: metrics)
    jobs = try JobDesk(runner)
    watchdog = try Watchdog(patience: .seconds(settings.idleTimeout))
    let capacity = max(settings.totalBodyBytes, settings.bodyBytes)
    uploads = BodyMemory(capacity: capacity, smallBytes: 1_000_000)
    replies = BodyMemory(capacity: max(capacity, Settings.usualTotalBodyBytes), smallBytes: .max)
    try Daemon.start(on: listener, idleSeconds: settings.idleTimeout, delegate: self)
  }

  /// Fails the health check and new work, and waits for accepted requests to be answered: for one
  /// deadline and a second at most.
  package func drain() {
    isDraining.store(true, ordering: .sequentiallyConsistent)
    jobs.stop()
    func wait(seconds: Double, until isDone: () -> Bool) {
      let end = ContinuousClock.now + .seconds(seconds)
      while !isDone(), ContinuousClock.now < end { usleep(5000) }
    }
    wait(seconds: settings.timeout + 0.5) {
      openExchanges.load(ordering: .sequentiallyConsistent) == 0 && jobs.figures.running == 0
    }
    wait(seconds: 0.25) { log.isWritten }
  }

  func didOpen(socket: Int32) { watchdog.watch(socket) }

  func willClose(socket: Int32) { watchdog.willClose(socket) }

  func begin(_ exchange: Exchange) -> MHD_Result {
    openExchanges.add(1, ordering: .sequentiallyConsistent)
    let head = exchange.head
    let declared = head.headers["content-length"].map { Int($0.trimmed) ?? .max } ?? 0
    if let reply = unavailability(for: head) ?? routes.immediateReply(to: head, metrics: report) {
      exchange.answer(reply)
    } else if declared > bodyLimit(for: head) {
      exchange.answer(tooLarge(head))
    } else if head.isNewJob {
      do { exchange.spool = try jobs.spool(for: head, declaring: declared) } catch {
        exchange.answer(error.reply)
      }
    }
    // A small body is read even if it is refused, which keeps the connection usable.
    guard exchange.upload == nil, declared > min(1 << 20, settings.bodyBytes) else { return .YES }
    watchdog.lingerAtClose(exchange.socket)
    return respond(to: exchange)
  }

  func receive(_ bytes: UnsafeRawBufferPointer, for exchange: Exchange) {
    exchange.receivedBytes += bytes.count
    guard exchange.upload != nil else { return }
    guard exchange.receivedBytes <= bodyLimit(for: exchange.head) else {
      return refuse(exchange, tooLarge(exchange.head))
    }
    watchdog.credit(exchange.socket, bytes: bytes.count)
    if let spool = exchange.spool {
      do { try spool.append(bytes) } catch { refuse(exchange, error.reply) }
      return
    }
    exchange.upload?.append(contentsOf: bytes)
    let displaced = uploads.add(bytes.count, to: exchange)
    for loser in displaced + (uploads.isOverfull ? [exchange] : []) {
      refuse(loser, .busy("the server holds too many request bodies"))
    }
  }

  func respond(to exchange: Exchange) -> MHD_Result {
    if let body = exchange.upload.take() {
      uploads.finishTransfer(of: exchange)
      let isForJobs = exchange.head.path.hasPrefix(JobDesk.route)
      if isForJobs ? handOver(exchange) : submit(exchange, body: body) { return .YES }
      exchange.answer(.busy("the queue is full"))
    }
    uploads.release(exchange)
    guard let reply = exchange.takeReplyToSend() else { return .NO }
    for slow in replies.add(reply.body.count, to: exchange) {
      shutdown(slow.socket, Int32(SHUT_RDWR))
    }
    watchdog.watch(exchange.socket, sending: reply.byteCount)
    return reply.send(on: exchange.connection)
  }

  func end(_ exchange: Exchange, isWhole: Bool) {
    exchange.spool = nil
    uploads.release(exchange)
    replies.release(exchange)
    watchdog.watch(exchange.socket)
    let route = routes.route(of: exchange.head.path) ?? "other"
    let record = RequestRecord(exchange, isWhole: isWhole, route: route)
    metrics.add(record)
    log.add(record.logLine)
    openExchanges.subtract(1, ordering: .sequentiallyConsistent)
  }

  private func submit(_ exchange: Exchange, body: [UInt8]) -> Bool {
    let head = exchange.head
    let caching = Order.Caching(
      isPublic: routes.gate.isPublic(head), knownTags: head.headers["if-none-match"] ?? "",
      expires: head.expiry)
    var order = Order(head, path: head.path)
    order.caching = head.isReading ? caching : nil
    // A link says all, since neither a signature nor a cache looks at a body.
    let ticket = Ticket(order, body: head.isReading ? [] : body, socket: exchange.socket) { reply in
      exchange.resume(with: reply?.cut(for: head))
    }
    return pool.submit(ticket) { suspend(exchange) }
  }

  /// A store may be slow, so the network thread does not wait for it.
  private func handOver(_ exchange: Exchange) -> Bool {
    jobs.answer(
      exchange.head, spool: exchange.spool.take(), prepare: { suspend(exchange) },
      finish: exchange.resume)
  }

  private func suspend(_ exchange: Exchange) {
    watchdog.pause(exchange.socket)
    MHD_suspend_connection(exchange.connection)
  }

  private func refuse(_ exchange: Exchange, _ reply: Reply) {
    exchange.answer(reply)
    uploads.release(exchange)
  }

  private func unavailability(for head: RequestHead) -> Reply? {
    guard head.path != "/metrics" else { return nil }
    if isDraining.load(ordering: .sequentiallyConsistent) {
      return .unavailable("the server is shutting down")
    }
    return pool.canWork ? nil : .unavailable("no worker can be started")
  }

  private func bodyLimit(for head: RequestHead) -> Int {
    head.isNewJob ? settings.jobs.inputBytes : settings.bodyBytes
  }

  private func tooLarge(_ head: RequestHead) -> Reply {
    .tooLarge(limit: bodyLimit(for: head), moves: !head.isNewJob && head.query.asksForMotion)
  }

  private func report() -> String {
    metrics.text(
      pool: pool.figures, jobs: jobs.figures, bodyBytes: uploads.bytes,
      droppedLines: log.droppedLines)
  }
}
