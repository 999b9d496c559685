import CHTTP
import SceneFormat
import ViewRaster

/// A request's line and headers.
struct RequestHead: Sendable {
  let method, path: String
  let query: [(name: String, value: String)]
  /// By lowercase name.
  let headers: [String: String]

  init(_ connection: OpaquePointer?, method: String, path: String) {
    func values(_ kind: MHD_ValueKind) -> [(name: String, value: String)] {
      var pairs: [(name: String, value: String)] = []
      let collect: MHD_KeyValueIterator = { list, _, name, value in
        let pair = (
          name: name.map { String(cString: $0) } ?? "",
          value: value.map { String(cString: $0) } ?? ""
        )
        list?.assumingMemoryBound(to: [(name: String, value: String)].self).pointee.append(pair)
        return .YES
      }
      _ = withUnsafeMutablePointer(to: &pairs) {
        MHD_get_connection_values(connection, kind, collect, $0)
      }
      return pairs
    }
    self.method = method
    self.path = path
    query = values(.GET_ARGUMENT_KIND).filter { !$0.name.isEmpty }
    headers = Dictionary(values(.HEADER_KIND).map { ($0.name.lowercased(), $0.value) }) {
      first, _ in first
    }
  }
}

struct Reply: Sendable {
  var status = 200
  var headers: [String: String]
  let body: [UInt8]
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
    problem = detail
    headers.merge(extra) { $1 }
  }

  init(_ error: RenderError) {
    let statuses: [RenderError.Kind: Int] = [
      .syntax: 400, .option: 400, .deadline: 504, .system: 500,
    ]
    self.init(
      status: statuses[error.kind] ?? 422, detail: error.description, place: error.diagnostic.place)
  }

  static func busy(_ detail: String) -> Reply {
    Reply(status: 429, detail: detail, headers: ["Retry-After": "1"])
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
