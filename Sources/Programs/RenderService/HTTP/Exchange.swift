import CHTTP
import ViewRaster
import WorkerThreads

/// One request, from its head to the end of its reply.
///
/// Only the network thread touches it, but for `reply`, which the pool sets while the connection is
/// suspended.
final class Exchange: @unchecked Sendable {
  let connection: OpaquePointer?
  let head: RequestHead
  let id: String
  let start = ContinuousClock.now
  /// `upload` is nil where the body is being thrown away.
  var upload: [UInt8]? = []
  /// Where a job's body goes in place of `upload`.
  var spool: Spool?
  var receivedBytes = 0
  private(set) var sentBytes = 0
  let reply = Locked<Reply?>(nil)

  init(_ connection: OpaquePointer?, head: RequestHead) {
    self.connection = connection
    self.head = head
    // A caller's id is kept, so that logs can be joined, if it is harmless in a header and in a
    // log.
    let given = head.headers["x-request-id"] ?? ""
    let isHarmless =
      (1...64).contains(given.utf8.count)
      && given.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_.".contains($0)) }
    id = isHarmless ? given : String(UInt64.random(in: 1 << 60 ... .max), radix: 16)
  }

  var socket: Int32 { http_socket(connection) }

  /// Settles the reply, and throws the rest of the body away.
  func answer(_ chosen: Reply) {
    (upload, spool) = (nil, nil)
    reply.withLock { $0 = chosen }
  }

  /// Ends a suspension, from any thread. The reply is nil for a client that has left.
  func resume(with chosen: Reply?) {
    reply.withLock { $0 = chosen }
    MHD_resume_connection(connection)
  }

  /// The exchange keeps all of it but the body, for the log.
  func takeReplyToSend() -> Reply? {
    guard var whole = reply.withLock({ $0 }) else { return nil }
    reply.withLock { reply in
      reply?.body = []
      reply?.file = nil
    }
    sentBytes = whole.byteCount
    whole.headers["X-Request-Id"] = id
    return whole
  }
}
