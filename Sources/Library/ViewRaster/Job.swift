import Pixels

/// One render, from a scene to pixels: lay out, resolve, decode, paint.
final class Job {
  let scene: Scene
  let options: ExportOptions
  let context: RenderContext
  let budget: MemoryBudget
  private let assets: AssetStore
  var warnings: [Diagnostic]
  private(set) var durations: [Stage: Duration] = [:]

  static func run<Value>(
    _ scene: Scene, options: ExportOptions, context: RenderContext, _ body: (Job) throws -> Value
  ) throws(RenderError) -> Value {
    let job = Job(scene, options: try options.settled(), context: context)
    do {
      return try body(job)
    } catch {
      throw RenderError(error).located(file: scene.source.name)
    }
  }

  private init(_ scene: Scene, options: ExportOptions, context: RenderContext) {
    (self.scene, self.options, self.context, warnings) = (scene, options, context, scene.source.warnings)
    budget = MemoryBudget(limit: context.limits.offscreenBytes)
    assets = AssetStore(for: scene, context: context, budget: budget)
  }

  func layOut() throws -> PlacedScene {
    let placed = try timed(.layout) {
      try PlacedScene(
        scene, resizedTo: options.size, measuring: assets, limits: context.limits, deadline: context.workers.deadline)
    }
    warnings += placed.warnings
    return placed
  }

  /// The box around all that a view may paint, in its superview's coordinates.
  func extent(of subject: Subject, within visible: Rect) throws -> Rect {
    var resolver = Resolver(assets: assets, deadline: context.workers.deadline, path: subject.path)
    let viewport = Viewport(visible: visible, toPixels: Projection(.identity))
    return try timed(.resolve) { try resolver.layer(for: subject.root, in: SubviewSpace(), through: viewport) }?.frame
      .intersection(visible) ?? .zero
  }

  /// Paints the part of a subject that a framing shows.
  func paint(_ subject: Subject, framing: Framing, onto bitmap: Bitmap) throws {
    let (map, workers) = (framing.toPixels, context.workers)
    guard let visible = map.inverse?.apply(to: framing.content.rect) else { return }
    var resolver = Resolver(assets: assets, deadline: workers.deadline, path: subject.path)
    let viewport = Viewport(visible: visible, toPixels: Projection(map), clip: framing.canvas)
    let root = try timed(.resolve) { try resolver.layer(for: subject.root, in: SubviewSpace(), through: viewport) }
    warnings += resolver.warnings
    guard let root else { return }

    let textures = try timed(.decode) { try assets.textures(for: resolver.needs) }
    for (need, texture) in zip(resolver.needs, textures) where texture.isAnimated {
      warnings.append(
        Diagnostic("the image \(need.source.assetName) is animated; its first frame is drawn", at: need.place))
    }
    let canvas = Canvas(bitmap, within: framing.content, budget: budget)
    _ = try timed(.paint) {
      try workers.map(Self.bands(of: framing.content, reach: resolver.reachInPixels, depth: resolver.depth)) { band in
        try Painter(canvas: canvas.clipped(to: band), textures: textures, deadline: workers.deadline).paint(
          root, inside: map)
      }
    }
  }

  /// Bands are painted in parallel, and keep the open groups in the processor's cache, so they are thinner for a deep
  /// tree. Each repaints what casts a shadow into it, so they grow with the reach of shadows. They never depend on the
  /// number of threads.
  private static func bands(of area: PixelRect, reach: Double, depth: Int) -> [PixelRect] {
    let count = area.height / max((2048 / depth).clamped(to: 12...128), Int(saturating: 4 * reach))
    let even = max(1, count - count % 2)
    return area.bands(ofHeight: (area.height + even - 1) / even)
  }

  /// The warnings, each once. Under `strict` they are an error.
  func finish() throws(RenderError) -> [Diagnostic] {
    var seen: Set<Diagnostic> = []
    let distinct = warnings.map { $0.inFile(scene.source.name) }.filter { seen.insert($0).inserted }
    guard options.isStrict, let first = distinct.first else { return distinct }
    let message = ([first.message] + distinct.dropFirst().map(\.description)).joined(separator: "\n")
    throw RenderError(.scene, message, at: first.place, file: first.file)
  }

  func timed<Value>(_ stage: Stage, _ body: () throws -> Value) rethrows -> Value {
    let start = ContinuousClock.now
    defer { durations[stage, default: .zero] += start.duration(to: .now) }
    return try body()
  }
}

/// The tree that an export shows.
struct Subject {
  var root: View
  /// Where `root` lies in the scene, for messages.
  var path = ViewPath()
}
