import FileAccess
import SceneFormat
import ViewRaster

/// The answers that need no worker. It knows nothing of sockets.
struct Routes: Sendable {
  let gate: Gate
  private let pages: [String: Reply]
  private let templates: [String]

  private static let sceneRoutes = [
    "/v1/render", "/v1/inspect", "/v1/import", "/v1/packs", JobDesk.route,
  ]
  static let templatePrefix = "/v1/templates/"
  static let templateRoute = templatePrefix + "{name}"

  init(gate: Gate, templates: [String]) {
    self.gate = gate
    self.templates = templates
    let own = ["/openapi.json": Reply(OpenAPI.document), "/healthz": Reply(["status": "ok"])]
    pages = Playground.pages.merging(own) { $1 }
  }

  /// One of a fixed set, as a metric's labels must be. Nil if there is no such route.
  func route(of path: String) -> String? {
    if path.templateName != nil { return Self.templateRoute }
    if let job = path.jobPath { return job.isResult ? JobDesk.resultRoute : JobDesk.jobRoute }
    return pages[path] != nil || path == "/metrics" || Self.sceneRoutes.contains(path) ? path : nil
  }

  /// Gives nil for a request that needs its body and a worker.
  func immediateReply(to head: RequestHead, metrics: () -> String) -> Reply? {
    if let refusal = gate.refusal(of: head) ?? head.refusalOfOldLink { return refusal }
    guard let route = route(of: head.path) else {
      return Reply(.noSuchRoute, "there is no such route; see /openapi.json")
    }
    let named =
      head.isNewJob ? head.query.last { $0.name == "template" }?.value : head.path.templateName
    if let name = named, !templates.contains(name) {
      let hint =
        templates.isEmpty ? "; the server has no --templates" : name.suggestion(from: templates)
      return Reply(.noSuchTemplate, "there is no template \(name.quoted)" + hint)
    }
    let methods = Self.methods(of: route)
    guard methods.contains(head.method) else {
      return Reply(
        .wrongMethod, "expected \(methods[0])", headers: ["Allow": methods.joined(separator: ", ")])
    }
    let encodings = head.headers["content-encoding"]?.headerList.filter { $0 != "identity" } ?? []
    guard encodings.count < 2, encodings.allSatisfy({ Compression(contentEncoding: $0) != nil })
    else { return Reply(.unsupportedEncoding, "expected a Content-Encoding of gzip or deflate") }
    return head.path == "/metrics"
      ? Reply(Array(metrics().utf8), type: "text/plain; version=0.0.4; charset=utf-8")
      : pages[head.path]
  }

  private static func methods(of route: String) -> [String] {
    if route == templateRoute { return ["POST", "GET", "HEAD"] }
    if route == JobDesk.jobRoute { return ["GET", "HEAD", "DELETE"] }
    return sceneRoutes.contains(route) ? ["POST"] : ["GET", "HEAD"]
  }
}

extension String {
  /// The template that a path asks for, if it is of that route.
  var templateName: String? {
    hasPrefix(Routes.templatePrefix) ? String(dropFirst(Routes.templatePrefix.count)) : nil
  }
}
