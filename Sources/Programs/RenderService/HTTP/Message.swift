import CHTTP
import SceneFormat
import ViewRaster

/// A request's line and headers.
struct RequestHead: Sendable {
  /// A parameter or a header.
  struct Field: Codable {
    let name, value: String
  }

  let method, path: String
  /// The path and the query as they were sent.
  let target: [UInt8]
  let query: [Field]
  /// By lowercase name.
  let headers: [String: String]

  var isReading: Bool { method == "GET" || method == "HEAD" }

  init(_ connection: OpaquePointer?, method: String, path: String, target: [UInt8]) {
    func fields(_ kind: MHD_ValueKind) -> [Field] {
      var fields: [Field] = []
      let collect: MHD_KeyValueIterator = { list, _, name, value in
        let field = Field(
          name: name.map { String(cString: $0) } ?? "",
          value: value.map { String(cString: $0) } ?? "")
        list?.assumingMemoryBound(to: [Field].self).pointee.append(field)
        return .YES
      }
      _ = withUnsafeMutablePointer(to: &fields) {
        MHD_get_connection_values(connection, kind, collect, $0)
      }
      return fields
    }
    self.method = method
    self.path = path
    self.target = target
    query = fields(.GET_ARGUMENT_KIND).filter { !$0.name.isEmpty }
    let named = fields(.HEADER_KIND).map { ($0.name.lowercased(), $0.value) }
    headers = Dictionary(named) { first, _ in first }
  }
}

struct Reply: Sendable, Codable {
  /// A body travels apart from the rest.
  private enum CodingKeys: CodingKey {
    case status, headers, durations, problem
  }

  var status = 200
  var headers: [String: String]
  var body: [UInt8] = []
  /// For the log and the metrics.
  var durations: [Stage: Duration] = [:]
  var problem: String?

  init(_ body: [UInt8], type: String) {
    self.body = body
    headers = ["Content-Type": type, "X-Content-Type-Options": "nosniff"]
  }

  init(_ json: JSONValue) { self.init(json.bytes(), type: "application/json") }

  /// An error as RFC 9457 describes it.
  init(status: Int, detail: String, place: String? = nil, headers extra: [String: String] = [:]) {
    let title = String(cString: MHD_get_reason_phrase_for(UInt32(status)))
    let json: JSONValue = [
      "type": "about:blank", "title": .string(title), "status": JSONValue(status),
      "detail": .string(detail),
    ]
    self.init(
      json.adding(place.map { ["place": .string($0)] } ?? [:]).bytes(),
      type: "application/problem+json")
    self.status = status
    problem = String(String.UnicodeScalarView(detail.unicodeScalars.prefix(300)))
    headers.merge(extra) { $1 }
  }

  init(_ error: RenderError) {
    let statuses: [RenderError.Kind: Int] = [
      .syntax: 400, .option: 400, .system: 500, .lateAsset: 504,
    ]
    self.init(
      status: statuses[error.kind] ?? 422, detail: error.description, place: error.diagnostic.place)
  }

  static func busy(_ detail: String) -> Reply {
    Reply(status: 429, detail: detail, headers: ["Retry-After": "1"])
  }

  static func unavailable(_ detail: String) -> Reply {
    Reply(status: 503, detail: detail, headers: ["Retry-After": "1", "Connection": "close"])
  }

  static func late(timeout: Double) -> Reply {
    let deadline = "its deadline of \(timeout.compactDescription) seconds"
    return Reply(status: 504, detail: "the request was not finished within \(deadline)")
  }

  func send(on connection: OpaquePointer?) -> MHD_Result {
    let response = body.withUnsafeBytes {
      MHD_create_response_from_buffer(
        $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
    }
    defer { MHD_destroy_response(response) }
    for (name, value) in headers { MHD_add_response_header(response, name, value) }
    return MHD_queue_response(connection, UInt32(status), response)
  }
}
