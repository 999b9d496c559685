import CFetch
import FileAccess
import ViewTree
import WorkerThreads

/// One GET, and its reply.
final class Transfer {
  private(set) var status = 0
  /// By lowercase name. Those that repeat are joined by commas.
  private(set) var headers: [String: String] = [:]
  private(set) var body: [UInt8] = []
  private let allowance: Allowance
  private var refusal: RenderError?
  private var headerBytes = 0

  private static let mostHeaderBytes = 100_000
  private static let mostIdleClients = 16
  private static let idleClients = Locked<[OpaquePointer?]>([])

  /// `condition` is a header that lets the server answer 304.
  init(_ address: WebAddress, condition: String?, allowance: Allowance) throws(RenderError) {
    self.allowance = allowance
    let milliseconds = try allowance.millisecondsLeft()
    let client = Self.idleClients.withLock { $0.popLast() } ?? fetch_new_client()
    let result = address.whole.withCString { url in
      (condition ?? "").withCString { header in
        var request = FetchRequest(
          url: url, header: condition == nil ? nil : header, milliseconds: milliseconds,
          context: Unmanaged.passUnretained(self).toOpaque(),
          onHeader: { transfer($0).take(header: UnsafeRawBufferPointer(start: $1, count: $2)) },
          onBody: { transfer($0).take(body: UnsafeRawBufferPointer(start: $1, count: $2)) },
          goesOn: { transfer($0).allowance.isWanted() })
        return fetch_get(client, &request)
      }
    }
    Self.idleClients.withLock {
      $0.count < Self.mostIdleClients ? $0.append(client) : fetch_free_client(client)
    }
    if let refusal { throw refusal }
    if result.isLate { throw allowance.lateness }
    guard result.status > 0 else { throw RenderError(.asset, String(cString: result.failure)) }
    status = result.status
  }

  private func take(header line: UnsafeRawBufferPointer) -> Bool {
    headerBytes += line.count
    guard headerBytes <= Self.mostHeaderBytes else {
      refusal = RenderError(.asset, "the server's headers do not end")
      return false
    }
    // An early reply, such as 103, has headers of its own.
    if line.starts(with: "HTTP/".utf8) { headers = [:] }
    let halves = String(decoding: line, as: UTF8.self).split(separator: ":", maxSplits: 1)
    guard halves.count == 2 else { return true }
    let name = halves[0].lowercased()
    headers[name] = (headers[name].map { $0 + ", " } ?? "") + halves[1].trimmed
    guard name == "content-length", let declared = Int(halves[1].trimmed) else { return true }
    refusal = declared > allowance.byteLimit ? allowance.excess : nil
    return refusal == nil
  }

  private func take(body bytes: UnsafeRawBufferPointer) -> Bool {
    guard allowance.take(bytes: bytes.count) else {
      refusal = allowance.excess
      return false
    }
    body += bytes
    return true
  }
}

private func transfer(_ context: UnsafeMutableRawPointer!) -> Transfer {
  Unmanaged<Transfer>.fromOpaque(context).takeUnretainedValue()
}
