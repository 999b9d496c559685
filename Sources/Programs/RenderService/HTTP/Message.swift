import CHTTP
import FileAccess
import Glibc
import Options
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
  /// The headers by their lowercase names.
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

extension [RequestHead.Field] {
  /// Whether a query names a format or a preset that moves.
  var asksForMotion: Bool {
    var options = ExportOptions()
    let chosen = filter { ["format", "preset"].contains($0.name) }.map { ($0.name, $0.value) }
    try? ExportOptions.table.read(query: chosen, into: &options)
    return options.withPreset.format?.isAnimated == true
  }
}

struct Reply: Sendable, Codable {
  /// A body travels apart from the rest.
  private enum CodingKeys: CodingKey {
    case status, headers, durations, problem, warnings
  }

  var status = 200
  var headers: [String: String]
  var body: [UInt8] = []
  /// What is sent in place of `body`.
  var file: Descriptor?
  /// The time of each stage, for the log and the metrics.
  var durations: [Stage: Duration] = [:]
  var problem: String?
  /// The first of them, for a job's record.
  var warnings: [String] = []

  init(_ body: [UInt8], type: String) {
    self.body = body
    headers = ["Content-Type": type, "X-Content-Type-Options": "nosniff"]
  }

  init(_ json: JSONValue) { self.init(json.bytes(), type: "application/json") }

  var byteCount: Int { file?.size ?? body.count }

  func send(on connection: OpaquePointer?) -> MHD_Result {
    // The response closes its own descriptor.
    let streamed = file.flatMap {
      MHD_create_response_from_fd_at_offset64(
        UInt64($0.size), fcntl($0.number, F_DUPFD_CLOEXEC, 0), UInt64($0.window?.lowerBound ?? 0))
    }
    let response =
      streamed
      ?? body.withUnsafeBytes {
        MHD_create_response_from_buffer(
          $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
      }
    defer { MHD_destroy_response(response) }
    for (name, value) in headers { MHD_add_response_header(response, name, value) }
    return MHD_queue_response(connection, UInt32(status), response)
  }
}
