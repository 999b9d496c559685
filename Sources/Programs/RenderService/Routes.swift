import SceneFormat
import ViewRaster

/// The answers that need no worker. It knows nothing of sockets.
struct Routes: Sendable {
  private let token: [UInt8]?
  private let pages: [String: Reply]

  private static let sceneRoutes = ["/v1/render", "/v1/inspect"]

  init(token: String?) {
    self.token = token.map { Array($0.utf8) }
    let own = ["/openapi.json": Reply(OpenAPI.document), "/healthz": Reply(["status": "ok"])]
    pages = Playground.pages.merging(own) { $1 }
  }

  func knows(_ path: String) -> Bool {
    pages[path] != nil || path == "/metrics" || Self.sceneRoutes.contains(path)
  }

  /// Nil for a request that needs its body and a worker.
  func immediateReply(to head: RequestHead, metrics: () -> String) -> Reply? {
    if head.path.hasPrefix("/v1/"), !isAuthorized(head) {
      return Reply(
        status: 401, detail: "expected the header \"Authorization: Bearer TOKEN\"",
        headers: ["WWW-Authenticate": "Bearer"])
    }
    guard knows(head.path) else {
      return Reply(status: 404, detail: "there is no such route; see /openapi.json")
    }
    let methods = Self.sceneRoutes.contains(head.path) ? ["POST"] : ["GET", "HEAD"]
    guard methods.contains(head.method) else {
      return Reply(
        status: 405, detail: "expected \(methods[0])",
        headers: ["Allow": methods.joined(separator: ", ")])
    }
    return head.path == "/metrics"
      ? Reply(Array(metrics().utf8), type: "text/plain; version=0.0.4; charset=utf-8")
      : pages[head.path]
  }

  /// Takes the same time wherever the first wrong byte is.
  private func isAuthorized(_ head: RequestHead) -> Bool {
    guard let token else { return true }
    let fields = (head.headers["authorization"] ?? "").split(separator: " ", maxSplits: 1)
    guard fields.count == 2, fields[0].lowercased() == "bearer" else { return false }
    let given = Array(fields[1].trimmed.utf8)
    return given.indices.reduce(given.count ^ token.count) {
      $0 | Int(given[$1] ^ token[$1 % token.count])
    } == 0
  }
}
