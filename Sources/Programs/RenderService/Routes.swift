import FileAccess
import Options
import SceneFormat
import ViewRaster
import WorkerThreads

/// What each request is answered with. It knows nothing of sockets.
struct Routes: Sendable {
  let renderer: Renderer
  private let settings: Settings
  private let assets: ConfinedAssets
  private let pages: [String: Reply]

  private static let sceneRoutes = ["/v1/render", "/v1/inspect"]

  init(_ settings: Settings) throws(RenderError) {
    self.settings = settings
    renderer = Renderer(limits: settings.limits, cacheBytes: settings.cacheBytes)
    var assets = try ConfinedAssets(folder: settings.assets)
    assets.refusal = "it is neither a part of the request nor a file in the assets folder"
    self.assets = assets
    pages = Playground.pages.merging([
      "/openapi.json": Reply(OpenAPI.document), "/healthz": Reply(["status": "ok"]),
    ]) {
      $1
    }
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

  func work(on head: RequestHead, body: Body, deadline: Deadline, rendersAtOnce: Int) -> Reply {
    var reading = Duration.zero
    func read() throws(RenderError) -> (Scene, Renderer) {
      try deadline.check()
      let start = ContinuousClock.now
      defer { reading = start.duration(to: .now) }
      let scene = try Scene(body.scene, name: nil, limits: settings.limits)
      return (scene, renderer(for: body, deadline: deadline, rendersAtOnce: rendersAtOnce))
    }
    do {
      var reply = try head.path == "/v1/render" ? render(head, read) : inspect(head, read)
      try deadline.check()
      reply.durations[.read] = reading
      return reply
    } catch {
      if error == settings.limits.sceneTooLarge {
        return Reply(status: 413, detail: error.description)
      }
      guard error.kind == .deadline else { return Reply(error) }
      return Reply(
        status: 504,
        detail:
          "the request was not finished within its deadline of \(settings.timeout.compactDescription) seconds"
      )
    }
  }

  private func renderer(for body: Body, deadline: Deadline, rendersAtOnce: Int) -> Renderer {
    var assets = assets
    assets.parts = body.assets
    var renderer = renderer
    renderer.assets = assets
    renderer.timeLimit = deadline.remaining
    // A lone request may use the cores that are idle.
    renderer.threads = min(settings.workers, Workers.available) / max(1, rendersAtOnce)
    return renderer
  }

  private func render(_ head: RequestHead, _ read: () throws(RenderError) -> (Scene, Renderer))
    throws(RenderError) -> Reply
  {
    var options = ExportOptions()
    try ExportOptions.table.read(query: head.query, into: &options)
    let (scene, renderer) = try read()
    let export = try renderer.export(scene, options: options)
    var reply = Reply(export.bytes, type: export.format.mediaType)
    reply.headers["X-Render-Warnings"] = String(export.warnings.count)
    if !export.warnings.isEmpty {
      reply.headers["X-Render-Warning-Text"] = Self.headerText(export.warnings)
    }
    reply.durations = export.durations
    return reply
  }

  private func inspect(_ head: RequestHead, _ read: () throws(RenderError) -> (Scene, Renderer))
    throws(RenderError) -> Reply
  {
    var query = InspectQuery()
    try InspectQuery.table.read(query: head.query, into: &query)
    try query.check()
    let (scene, renderer) = try read()
    let inspection = try renderer.inspect(scene, options: query.options)
    return Reply(
      try query.json(inspection).adding([
        "warnings": JSONValue(inspection.warnings.map(\.description))
      ]))
  }

  /// Takes the same time wherever the first wrong byte is.
  private func isAuthorized(_ head: RequestHead) -> Bool {
    guard let token = settings.token.map({ Array($0.utf8) }) else { return true }
    let fields = (head.headers["authorization"] ?? "").split(separator: " ", maxSplits: 1)
    guard fields.count == 2, fields[0].lowercased() == "bearer" else { return false }
    let given = Array(fields[1].trimmed.utf8)
    return given.indices.reduce(given.count ^ token.count) {
      $0 | Int(given[$1] ^ token[$1 % token.count])
    } == 0
  }

  /// The first warnings, one to a line, percent-encoded so that a scene's words cannot become a
  /// header.
  private static func headerText(_ warnings: [Diagnostic]) -> String {
    let text = String(
      decoding: warnings.prefix(10).map(\.description).joined(separator: "\n").utf8.prefix(1000),
      as: UTF8.self)
    return text.utf8.map { byte in
      (32..<127).contains(byte) && byte != UInt8(ascii: "%")
        ? String(Unicode.Scalar(byte)) : "%" + String(256 + Int(byte), radix: 16).dropFirst()
    }.joined()
  }
}
