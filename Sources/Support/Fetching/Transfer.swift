import CFetch
import FileAccess
import ViewDiagnostics
import WorkerThreads

/// One GET, and its reply.
final class Transfer {
  private(set) var status = 0
  /// The headers by their lowercase names. Those that repeat are joined by commas.
  private(set) var headers: [String: String] = [:]
  private(set) var body: [UInt8] = []
  /// All of the body, where it has outgrown `body`.
  private(set) var file: Descriptor?
  /// Why there is no status, if the connection failed.
  private var disconnection: String?
  private let allowance: Allowance
  private var refusal: RenderError?
  private var headerBytes = 0

  private static let mostHeaderBytes = 100_000
  private static let mostBytesBeforeSpilling = 250_000
  private static let mostIdleClients = 16
  private static let idleClients = Locked<[OpaquePointer?]>([])

  /// Asks for a URL, and once more if its server fails. `condition` is a header that lets the server
  /// answer 304.
  static func get(_ address: WebAddress, condition: String?, allowance: Allowance)
    throws(RenderError) -> Transfer
  {
    var reply = try Transfer(address, condition: condition, allowance: allowance)
    if reply.outage != nil {
      try allowance.pause(seconds: reply.headers["retry-after"].flatMap { Double($0) } ?? 0.1)
      reply = try Transfer(address, condition: condition, allowance: allowance, after: reply)
    }
    if let outage = reply.outage { throw RenderError(.unavailableAsset, outage + ", twice") }
    // Object stores repeat whatever Content-Encoding a file was uploaded with, such as
    // "aws-chunked", and libcurl fails on that. So it decodes only the rare kinds that need it.
    let encoding = reply.headers["content-encoding"] ?? ""
    guard reply.status < 300 else { return reply }
    let hardKinds = ["br", "zstd", "deflate"] + (reply.file == nil ? [] : ["gzip"])
    if encoding.headerList.contains(where: hardKinds.contains) {
      return try Transfer(
        address, condition: nil, allowance: allowance, after: reply, decodes: true)
    }
    if Compression(contentEncoding: encoding) == .gzip { try reply.gunzip() }
    return reply
  }

  /// What went wrong, if another try may go better.
  private var outage: String? {
    disconnection
      ?? (status == 429 || status >= 500 ? "its server answered with status \(status)" : nil)
  }

  private func gunzip() throws(RenderError) {
    guard body.starts(with: [0x1F, 0x8B]) else { return }
    allowance.giveBack(bytes: body.count)
    guard let plain = try Compression.gzip.decompress(body, limit: allowance.bytesLeft),
      allowance.take(bytes: plain.count)
    else { throw allowance.excess }
    body = plain
  }

  /// The bytes of a try that is given up do not count.
  private init(
    _ address: WebAddress, condition: String?, allowance: Allowance, after earlier: Transfer? = nil,
    decodes: Bool = false
  ) throws(RenderError) {
    allowance.giveBack(bytes: earlier?.file?.size ?? earlier?.body.count ?? 0)
    self.allowance = allowance
    let milliseconds = try allowance.millisecondsLeft()
    let client = Self.idleClients.withLock { $0.popLast() } ?? fetch_new_client()
    let result = address.whole.withCString { url in
      (condition ?? "").withCString { header in
        var request = FetchRequest(
          url: url, header: condition == nil ? nil : header, milliseconds: milliseconds,
          decodes: decodes, context: Unmanaged.passUnretained(self).toOpaque(),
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
    status = result.status
    guard status == 0 else { return }
    let cause = String(cString: result.failure)
    guard result.isDisconnected else { throw RenderError(.asset, cause) }
    disconnection = cause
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
    if file == nil { body += bytes }
    do {
      if let file {
        try Output.write(bytes, toDescriptor: file.number)
      } else if let spill = allowance.spill, body.count > Self.mostBytesBeforeSpilling {
        file = try spill()
        try Output.write(body, toDescriptor: file?.number ?? -1)
      }
    } catch {
      refusal = error
    }
    return refusal == nil
  }
}

private func transfer(_ context: UnsafeMutableRawPointer!) -> Transfer {
  Unmanaged<Transfer>.fromOpaque(context).takeUnretainedValue()
}
