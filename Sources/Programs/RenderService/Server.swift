import CHTTP
import FileAccess
import Glibc
import Synchronization
import ViewRaster

/// The service on a socket. One thread does all network work and never renders; workers do that.
package final class Server: @unchecked Sendable {
  private let settings: Settings
  private let listener: Listener
  private let routes: Routes
  private let pool: WorkerPool
  private let watchdog: Watchdog
  private let metrics = Metrics()
  private let isDraining = Atomic(false)
  private let openExchanges = Atomic(0)
  private let heldBodyBytes = Atomic(0)
  private var daemon: OpaquePointer?

  private static let mostConnections: UInt32 = 4096

  /// Where it listens.
  package var url: String { "http://" + listener.address }
  /// Whether only this machine can reach it.
  package var isLoopback: Bool { listener.isLoopback }

  /// Starts to serve.
  package init(_ settings: Settings) throws(RenderError) {
    self.settings = settings
    routes = try Routes(settings)
    listener = try Listener(host: settings.host, port: settings.port)
    pool = WorkerPool(workers: settings.workers, queueLength: settings.queueLength)
    watchdog = Watchdog(patience: .seconds(settings.idleTimeout))
    detachThread { [watchdog] in watchdog.run() }
    daemon = http_start(
      listener.descriptor, Self.mostConnections, UInt32(settings.idleTimeout),
      Unmanaged.passRetained(self).toOpaque(),
      { context, connection, path, method, _, data, count, slot in
        guard let path, let method, let count, let slot else { return .NO }
        let server = borrow(Server.self, context)
        if slot.pointee == nil {
          let exchange = Exchange(
            connection,
            head: RequestHead(
              connection, method: String(cString: method), path: String(cString: path)))
          slot.pointee = Unmanaged.passRetained(exchange).toOpaque()
          return server.begin(exchange)
        }
        guard count.pointee > 0 else {
          return server.respond(to: borrow(Exchange.self, slot.pointee))
        }
        server.receive(data, count: count.pointee, for: borrow(Exchange.self, slot.pointee))
        count.pointee = 0
        return .YES
      },
      { context, _, slot, code in
        guard let held = slot?.pointee else { return }
        slot?.pointee = nil
        borrow(Server.self, context).end(
          Unmanaged<Exchange>.fromOpaque(held).takeRetainedValue(),
          isWhole: code == .REQUEST_TERMINATED_COMPLETED_OK)
      },
      { context, connection, _, code in
        let watchdog = borrow(Server.self, context).watchdog
        let socket = http_socket(connection)
        if code == .CONNECTION_NOTIFY_STARTED {
          watchdog.watch(socket)
        } else {
          watchdog.willClose(socket)
        }
      })
    guard daemon != nil else { throw RenderError(.system, "libmicrohttpd could not start") }
  }

  /// Fails the health check and new work, waits for accepted requests to be answered, and stops.
  package func drain() {
    isDraining.store(true, ordering: .sequentiallyConsistent)
    while openExchanges.load(ordering: .sequentiallyConsistent) > 0 { usleep(5000) }
    MHD_stop_daemon(daemon)
  }

  private func begin(_ exchange: Exchange) -> MHD_Result {
    openExchanges.add(1, ordering: .sequentiallyConsistent)
    let head = exchange.head
    if isDraining.load(ordering: .sequentiallyConsistent), head.path != "/metrics" {
      exchange.answer(
        Reply(
          status: 503, detail: "the server is shutting down",
          headers: ["Retry-After": "1", "Connection": "close"]))
    } else if let reply = routes.immediateReply(to: head, metrics: report) {
      exchange.answer(reply)
    } else {
      exchange.upload = Upload(contentType: head.headers["content-type"])
    }
    let declared = head.headers["content-length"].map { Int($0.trimmed) ?? .max } ?? 0
    if declared > settings.bodyBytes, exchange.upload != nil { exchange.answer(tooLarge) }
    // A small body is read even if it is refused, which keeps the connection usable.
    guard exchange.upload == nil, declared > 1 << 20 || declared > settings.bodyBytes else {
      return .YES
    }
    watchdog.lingerAtClose(exchange.socket)
    return respond(to: exchange)
  }

  private func receive(_ data: UnsafePointer<CChar>?, count: Int, for exchange: Exchange) {
    exchange.receivedBytes += count
    guard let upload = exchange.upload else { return }
    watchdog.credit(exchange.socket, bytes: count)
    exchange.heldBytes += count
    let total = heldBodyBytes.add(count, ordering: .relaxed).newValue
    guard
      exchange.receivedBytes > settings.bodyBytes
        || total > max(settings.totalBodyBytes, settings.bodyBytes)
    else {
      return upload.append(data, count: count)
    }
    exchange.answer(
      exchange.receivedBytes > settings.bodyBytes
        ? tooLarge : .busy("the server holds too many request bodies"))
    releaseBody(of: exchange)
  }

  /// Runs when the body is whole, and again when a worker has the reply.
  private func respond(to exchange: Exchange) -> MHD_Result {
    if let upload = exchange.upload {
      exchange.upload = nil
      do {
        if try enqueue(exchange, body: upload.finish()) { return .YES }
        exchange.answer(.busy("the queue is full"))
      } catch {
        exchange.answer(Reply(error))
      }
    }
    releaseBody(of: exchange)
    guard var reply = exchange.reply.withLock({ $0 }) else { return .NO }
    reply.headers["X-Request-Id"] = exchange.id
    watchdog.watch(exchange.socket, sending: reply.body.count)
    return reply.send(on: exchange.connection)
  }

  private func enqueue(_ exchange: Exchange, body: Body) -> Bool {
    guard pool.reserve() else { return false }
    let queued = ContinuousClock.now
    watchdog.pause(exchange.socket)
    MHD_suspend_connection(exchange.connection)
    pool.run { [self] in
      let waited = queued.duration(to: .now)
      let deadline = Deadline(queued + .seconds(settings.timeout))
      var reply = routes.work(
        on: exchange.head, body: body, deadline: deadline, rendersAtOnce: pool.load.total)
      reply.durations[.queue] = waited
      exchange.reply.withLock { $0 = reply }
    } then: {
      MHD_resume_connection(exchange.connection)
    }
    return true
  }

  private func end(_ exchange: Exchange, isWhole: Bool) {
    releaseBody(of: exchange)
    watchdog.watch(exchange.socket)
    // A metric's labels must come from a fixed set.
    let route = routes.knows(exchange.head.path) ? exchange.head.path : "other"
    let record = RequestRecord(exchange, isWhole: isWhole, route: route)
    metrics.add(record)
    try? Console.output(record.logLine)
    openExchanges.subtract(1, ordering: .sequentiallyConsistent)
  }

  private func releaseBody(of exchange: Exchange) {
    heldBodyBytes.subtract(exchange.heldBytes, ordering: .relaxed)
    exchange.heldBytes = 0
  }

  private var tooLarge: Reply {
    Reply(
      status: 413,
      detail: "the request body is larger than the limit of \(settings.bodyBytes.grouped) bytes")
  }

  private func report() -> String {
    metrics.text(
      load: pool.load, bodyBytes: heldBodyBytes.load(ordering: .relaxed),
      cache: routes.renderer.cache.usage)
  }
}

/// The object behind a context pointer that C hands back.
private func borrow<Object: AnyObject>(_: Object.Type, _ pointer: UnsafeMutableRawPointer!)
  -> Object
{
  Unmanaged<Object>.fromOpaque(pointer).takeUnretainedValue()
}
