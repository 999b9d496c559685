import CRedis
import FileAccess
import FoundationEssentials
import Glibc
import ViewRaster
import WorkerThreads

/// Connections to one Redis or Valkey server. Many threads may share it.
final class Redis: @unchecked Sendable {
  private typealias Connection = UnsafeMutablePointer<redisContext>

  private let host: String
  private let port: Int32
  /// The commands that each connection starts with.
  private var greeting: [[String]] = []
  private let idle = Locked<[Connection]>([])

  /// Takes `redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]`.
  init(url text: String) throws(RenderError) {
    guard let url = URLComponents(string: text), url.scheme == "redis", let host = url.host,
      let port = Int32(exactly: url.port ?? 6379), let database = Int("0" + url.path.dropFirst())
    else {
      let form = "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]; for TLS, put a proxy between"
      throw RenderError(.option, "job-queue: expected a folder, or \(form)")
    }
    (self.host, self.port) = (host.filter { !"[]".contains($0) }, port)
    if let password = url.password ?? environment("RENDER_REDIS_PASSWORD") {
      greeting.append(["AUTH"] + [url.user ?? ""].filter { !$0.isEmpty } + [password])
    }
    greeting.append(["SELECT", String(database)])
  }

  /// The texts and numbers of the reply, in order, whatever lists they lie in.
  @discardableResult
  func run(_ words: [String]) throws(RenderError) -> [String] {
    let connection = try liveConnection()
    defer {
      idle.withLock {
        connection.pointee.err == 0 && $0.count < 16 ? $0.append(connection) : redisFree(connection)
      }
    }
    return try run(words, on: connection)
  }

  private func liveConnection() throws(RenderError) -> Connection {
    while let known = idle.withLock({ $0.popLast() }) {
      // An idle connection has something to read only if the server has closed it.
      var event = pollfd(fd: known.pointee.fd, events: Int16(POLLIN), revents: 0)
      if poll(&event, 1, 0) == 0 { return known }
      redisFree(known)
    }
    let patience = timeval(tv_sec: 3, tv_usec: 0)
    guard let connection = redisConnectWithTimeout(host, port, patience) else {
      throw .system(ENOMEM)
    }
    do throws(RenderError) {
      guard connection.pointee.err == 0 else { throw failure(of: connection) }
      redisSetTimeout(connection, patience)
      _ = fcntl(connection.pointee.fd, F_SETFD, FD_CLOEXEC)
      for words in greeting { _ = try run(words, on: connection) }
    } catch {
      redisFree(connection)
      throw error
    }
    return connection
  }

  private func run(_ words: [String], on connection: Connection) throws(RenderError) -> [String] {
    var copies = words.map { UnsafePointer(strdup($0)) }
    defer { for copy in copies { free(.init(mutating: copy)) } }
    guard let reply = redisCommandArgv(connection, Int32(words.count), &copies, nil) else {
      throw failure(of: connection)
    }
    defer { freeReplyObject(reply) }
    return try Self.texts(of: reply.load(as: redisReply.self))
  }

  private static func texts(of reply: redisReply) throws(RenderError) -> [String] {
    switch reply.type {
    case REDIS_REPLY_ERROR: throw RenderError(.system, "Redis says " + String(cString: reply.str))
    case REDIS_REPLY_INTEGER: return [String(reply.integer)]
    case REDIS_REPLY_STRING, REDIS_REPLY_STATUS: return [String(cString: reply.str)]
    default:
      var all: [String] = []
      for index in 0..<reply.elements {
        if let item = reply.element[index] { all += try texts(of: item.pointee) }
      }
      return all
    }
  }

  private func failure(of connection: Connection) -> RenderError {
    let cause = withUnsafeBytes(of: connection.pointee.errstr) {
      String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
    }
    return RenderError(.system, "Redis cannot be reached: " + cause)
  }
}
