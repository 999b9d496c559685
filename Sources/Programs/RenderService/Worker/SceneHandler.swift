import FileAccess
import Options
import SceneFormat
import ViewRaster

/// What a worker answers `/v1/render` and `/v1/inspect` with.
struct SceneHandler {
  private let renderer: Renderer
  private let limits: Limits
  private let assets: ConfinedAssets

  init(_ share: Settings.WorkerShare, assets folder: String?) throws(RenderError) {
    limits = share.limits
    renderer = Renderer(limits: limits, cacheBytes: share.cacheBytes)
    var assets = try ConfinedAssets(folder: folder)
    assets.refusal = "it is neither a part of the request nor a file in the assets folder"
    self.assets = assets
  }

  var cacheUsage: TextureCache.Usage { renderer.cache.usage }

  func reply(to order: Order, body bytes: [UInt8]) -> Reply {
    do {
      let body = try Body(bytes, contentType: order.contentType)
      var assets = assets
      assets.parts = body.assets
      var renderer = renderer
      renderer.assets = assets
      renderer.threads = order.threads
      let query = order.query.map { ($0.name, $0.value) }
      return order.path == "/v1/render"
        ? try render(body.scene, query: query, with: renderer)
        : try inspect(body.scene, query: query, with: renderer)
    } catch {
      guard error == limits.sceneTooLarge else { return Reply(error) }
      return Reply(status: 413, detail: error.description)
    }
  }

  private func render(
    _ json: FileBytes, query: [(String, String)], with renderer: Renderer
  ) throws(RenderError) -> Reply {
    var options = ExportOptions()
    try ExportOptions.table.read(query: query, into: &options)
    let (scene, reading) = try read(json)
    let export = try renderer.export(scene, options: options)
    var reply = Reply(export.bytes, type: export.format.mediaType)
    reply.headers["X-Render-Warnings"] = String(export.warnings.count)
    if !export.warnings.isEmpty {
      reply.headers["X-Render-Warning-Text"] = Self.headerText(export.warnings)
    }
    reply.durations = export.durations
    reply.durations[.read] = reading
    return reply
  }

  private func inspect(
    _ json: FileBytes, query: [(String, String)], with renderer: Renderer
  ) throws(RenderError) -> Reply {
    var question = InspectQuery()
    try InspectQuery.table.read(query: query, into: &question)
    try question.check()
    let (scene, reading) = try read(json)
    let inspection = try renderer.inspect(scene, options: question.options)
    let warnings = JSONValue(inspection.warnings.map(\.description))
    var reply = Reply(try question.json(inspection).adding(["warnings": warnings]))
    reply.durations[.read] = reading
    return reply
  }

  private func read(_ json: FileBytes) throws(RenderError) -> (Scene, Duration) {
    let start = ContinuousClock.now
    return (try Scene(json, name: nil, limits: limits), start.duration(to: .now))
  }

  /// The first warnings, one to a line, percent-encoded so that a scene's words cannot become a
  /// header.
  private static func headerText(_ warnings: [Diagnostic]) -> String {
    let lines = warnings.prefix(10).map(\.description).joined(separator: "\n")
    return String(decoding: lines.utf8.prefix(1000), as: UTF8.self).utf8.map { byte in
      (32..<127).contains(byte) && byte != UInt8(ascii: "%")
        ? String(Unicode.Scalar(byte)) : "%" + String(256 + Int(byte), radix: 16).dropFirst()
    }.joined()
  }
}
