import FoundationEssentials
import SceneFormat
import ViewRaster

/// What the log and the metrics keep of a finished request.
struct RequestRecord {
  let route: String
  let status: Int
  let seconds: Double
  let stages: [Stage: Double]
  let logLine: [UInt8]

  /// The usual code for a client that left before it had its reply.
  private static let abandoned = 499

  init(_ exchange: Exchange, isWhole: Bool, route: String) {
    let reply = exchange.reply.withLock { $0 }
    self.route = route
    status = isWhole ? reply?.status ?? Self.abandoned : Self.abandoned
    seconds = exchange.start.duration(to: .now) / .seconds(1)
    stages = reply?.durations.mapValues { $0 / .seconds(1) } ?? [:]

    func milliseconds(_ seconds: Double) -> JSONValue {
      .number((1000 * seconds).rounded(places: 2))
    }
    var fields: [String: JSONValue] = [
      "time": .string(Date().forLog),
      "requestId": .string(exchange.id), "method": .string(exchange.head.method),
      "path": .string(String(exchange.head.path.prefix(200))), "status": JSONValue(status),
      "ms": milliseconds(seconds), "bytesIn": JSONValue(exchange.receivedBytes),
      "bytesOut": JSONValue(exchange.sentBytes),
    ]
    if !stages.isEmpty {
      fields["stagesMs"] = .object(
        Dictionary(uniqueKeysWithValues: stages.map { ($0.rawValue, milliseconds($1)) }))
    }
    fields["error"] = reply?.problem.map(JSONValue.string)
    logLine = JSONValue.object(fields).bytes()
  }
}

extension Date {
  var forLog: String { formatted(ISO8601FormatStyle(includingFractionalSeconds: true)) }
}
