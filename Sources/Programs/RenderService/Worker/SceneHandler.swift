import Batching
import Catalogs
import FileAccess
import Options
import SceneFormat
import ViewRaster

/// What a worker answers the routes under `/v1` with.
struct SceneHandler {
  /// What trying the templates out had to warn about.
  private(set) var warnings: [String] = []
  private var renderer: Renderer
  private var assets: ConfinedAssets
  private var templates = NamedValues<Template>()
  private let catalogs: CatalogIndex?
  private let urls: ServerURLSource?
  private let channel: Channel
  private let maxAge, bodyBytes: Int

  init(_ settings: Settings, provisions: Provisions, catalogs: CatalogIndex, channel: Channel)
    throws(RenderError)
  {
    self.catalogs = settings.assets.map { catalogs.within($0) }
    let share = settings.workerShare
    renderer = Renderer(limits: share.limits, cacheBytes: share.cacheBytes)
    renderer.launcher = ServerLauncher(channel: channel)
    renderer.fonts = try renderer.fonts.adding(provisions.fonts)
    assets = try ConfinedAssets(folder: settings.assets)
    assets.refusal = "it is neither a part of the request nor a file in the assets folder"
    urls = settings.grants.urlPrefixes.isEmpty ? nil : ServerURLSource(channel: channel)
    self.channel = channel
    maxAge = settings.maxAge
    bodyBytes = settings.bodyBytes
    for (name, path, bytes) in provisions.templates {
      let file =
        name.hasSuffix(path.fileExtension ?? "") ? name : name + "." + (path.fileExtension ?? "")
      do {
        let own = try assets.forTemplate(in: path.directory, of: settings.templates ?? ".")
        let template = try Template(
          SceneFile(bytes, name: file, limits: renderer.limits), assets: own,
          catalogs: catalogs.seen(from: path.directory), renderer: renderer)
        if provisions.isTrial { warnings += try template.tryOut(with: renderer) }
        templates.insert(template, named: name)
      } catch {
        throw error.located(file: file)
      }
    }
  }

  var cacheUsage: TextureCache.Usage { renderer.cache.usage }

  func reply(to order: Order, body sent: FileBytes) -> Reply {
    do throws(RenderError) {
      var body = sent
      if let compression = Compression(contentEncoding: order.contentEncoding) {
        guard sent.buffer.count <= bodyBytes,
          let plain = try compression.decompress(Array(sent.buffer), limit: bodyBytes)
        else {
          return .tooLarge(limit: bodyBytes)
        }
        body = FileBytes(plain)
      }
      if let template = order.path.templateName.flatMap({ templates[$0] }) {
        return try render(template, for: order, body: body)
      }
      switch order.path {
      case "/v1/render": return try render(order, body: body)
      case "/v1/import": return try convert(order, body: body)
      case "/v1/packs": return try pack(order, body: body)
      default: return try inspect(order, body: body)
      }
    } catch {
      guard error == renderer.limits.sceneTooLarge else { return Reply(error) }
      return Reply(.tooLarge, error.description)
    }
  }

  private func render(_ order: Order, body: FileBytes) throws(RenderError) -> Reply {
    var options = ExportOptions()
    try ExportOptions.table.read(query: order.query.map { ($0.name, $0.value) }, into: &options)
    return try withScene(of: order, body: body, for: options) {
      scene, renderer throws(RenderError) in
      try reply(with: renderer.export(scene, options: options), to: order)
    }
  }

  private func inspect(_ order: Order, body: FileBytes) throws(RenderError) -> Reply {
    var question = InspectQuery()
    try InspectQuery.table.read(query: order.query.map { ($0.name, $0.value) }, into: &question)
    try question.check()
    return try withScene(of: order, body: body, for: question.options) {
      scene, renderer throws(RenderError) in
      let inspection = try renderer.inspect(scene, options: question.options)
      let warnings = JSONValue(inspection.warnings.map(\.description))
      return Reply(try question.json(inspection).adding(["warnings": warnings]))
    }
  }

  private func convert(_ order: Order, body: FileBytes) throws(RenderError) -> Reply {
    var options = ExportOptions()
    try ExportOptions.importTable.read(
      query: order.query.map { ($0.name, $0.value) }, into: &options)
    return try withScene(of: order, body: body, for: options) { scene, _ in
      var reply = Reply(scene.editableJSON, type: "application/json")
      reply.addHeaders(for: scene.source.warnings)
      return reply
    }
  }

  private func pack(_ order: Order, body bytes: FileBytes) throws(RenderError) -> Reply {
    var asked = PackOptions()
    let table = OptionTable(
      PackOptions.table.options + ExportOptions.table.rows(at: \PackOptions.options))
    try table.read(query: order.query.map { ($0.name, $0.value) }, into: &asked)
    try asked.options.checkWithoutScene()
    guard let request = asked.request else {
      throw RenderError(.option, "expected for, name and author in the query")
    }
    let parts = try Body(bytes, contentType: order.contentType, jsonPart: "").assets
    let names = parts.names.filter { $0.fileExtension?.lowercased() == "json" }.sorted()
    guard !names.isEmpty else {
      throw RenderError(.syntax, "expected multipart, with a part for each NAME.json")
    }
    let (renderer, sets) = (
      renderer(for: order, parts: parts, over: assets), catalogs?.hidden(by: parts.names)
    )
    let pack = try Pack(
      request, scenes: names.map { ($0.withoutExtension, $0) }, renderer: renderer,
      read: { name throws(RenderError) in
        try SceneFile(parts[name] ?? FileBytes([]), name: name, limits: renderer.limits).scene(
          for: request.options, sets: sets)
      }, didFinish: { _ in })
    var reply = Reply(try pack.zipped(), type: "application/zip")
    reply.addHeaders(for: pack.warnings)
    return reply
  }

  /// A parameter with a dot in its name is a change. The body's changes come last.
  private func render(_ template: Template, for order: Order, body bytes: FileBytes)
    throws(RenderError) -> Reply
  {
    var options = ExportOptions()
    let query = order.query.filter { !["sig", "expires", "v"].contains($0.name) }.map {
      ($0.name, $0.value)
    }
    try ExportOptions.table.read(query: query.filter { !$0.0.contains(".") }, into: &options)
    options.changes += query.filter { $0.0.contains(".") }.map { Scene.Change($0, to: $1) }
    let body = try Body(bytes, contentType: order.contentType, jsonPart: "set")
    if let json = body.json, !json.buffer.isEmpty {
      defer { withExtendedLifetime(json) {} }
      options.changes += try ChangeObjects.changes(
        in: UnsafeRawBufferPointer(json.buffer), for: template.targets, limits: renderer.limits)
    }
    var renderer = renderer(for: order, parts: body.assets, over: template.assets)
    renderer.fonts = template.fonts
    var scene = template.scene
    scene.source.sets = template.catalogs.hidden(by: body.assets.names)
    return try reply(with: renderer.export(scene, options: options), to: order)
  }

  private func reply(with export: Export, to order: Order) throws(RenderError) -> Reply {
    if let caching = order.caching { return Reply(export, caching: caching, maxAge: maxAge) }
    var reply = Reply(export, staysInFile: order.isJob)
    guard order.isJob, reply.file == nil else { return reply }
    let file = try ServerLauncher(channel: channel, isForJob: true).scratchFile()
    try Output.write(reply.body, toDescriptor: file.number)
    (reply.file, reply.body) = (file, [])
    return reply
  }

  private func withScene(
    of order: Order, body bytes: FileBytes, for options: ExportOptions,
    _ answer: (Scene, Renderer) throws(RenderError) -> Reply
  ) throws(RenderError) -> Reply {
    let body = try Body(bytes, contentType: order.contentType, jsonPart: "scene")
    guard let json = body.json else {
      throw RenderError(.syntax, "expected a part named \"scene\"")
    }
    let start = ContinuousClock.now
    let scene = try SceneFile(json, name: nil, limits: renderer.limits)
      .scene(for: options, sets: catalogs?.hidden(by: body.assets.names))
    let reading = start.duration(to: .now)
    var reply = try answer(scene, renderer(for: order, parts: body.assets, over: assets))
    reply.durations[.read] = reading
    return reply
  }

  private func renderer(for order: Order, parts: NamedValues<FileBytes>, over files: ConfinedAssets)
    -> Renderer
  {
    var renderer = renderer
    var assets = files
    var urls = urls
    assets.parts = parts
    urls?.partNames = parts.names
    renderer.assets = assets
    renderer.urls = urls
    renderer.threads = order.threads
    renderer.launcher = ServerLauncher(channel: channel, isForJob: order.isJob)
    renderer.didDraw = { [channel] frame, count in
      guard count > 1, order.isJob || frame == 1 else { return }
      try? channel.turn.withLock {
        try channel.send(WorkerMessage.progress(Double(frame) / Double(count)))
      }
    }
    return renderer
  }
}
