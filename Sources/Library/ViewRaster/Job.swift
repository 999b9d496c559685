import Budgeting
import Pixels
import Rasterizing
import RenderTree
import WorkerThreads

/// One frame of a context, from a scene to pixels: lay out, resolve, plan, decode, paint.
final class Job {
  let scene: Scene
  let options: ExportOptions
  let limits: Limits
  let workers: Workers
  var warnings: [Diagnostic]
  private(set) var durations: [Stage: Duration] = [:]
  private let content: SceneContent

  init(
    _ scene: Scene, options: ExportOptions, content: SceneContent, limits: Limits,
    workers: Workers
  ) {
    self.scene = scene
    self.options = options
    self.content = content
    self.limits = limits
    self.workers = workers
    warnings = scene.source.warnings
  }

  var budget: Budget { workers.budget }

  func layOut() throws -> PlacedScene {
    let placed = try timed(.layout) {
      try PlacedScene(
        scene, resizedTo: options.size, measuring: content, limits: limits,
        budget: workers.budget)
    }
    warnings += placed.warnings
    return placed
  }

  func inspect() throws -> Inspection {
    let placed = try layOut()
    // Each entry of a report spells out its path.
    _ = try budget.lease(Double(1500 * placed.viewCount + 40 * placed.levelsInAll))
    var inspection = Inspection(root: placed.root, canvas: placed.canvas)
    do throws(RenderError) {
      try inspection.addLines(content.lines)
    } catch {
      // The geometry holds without them.
      guard error.kind != .deadline else { throw error }
      warnings.append(Diagnostic("some labels' lines are not reported: \(error)"))
    }
    inspection.warnings = try checkedWarnings()
    return inspection
  }

  /// The box around all that a view may paint, in its superview's coordinates.
  func extent(of subject: Subject, within visible: Rect) throws -> Rect {
    let viewport = Viewport(visible: visible, toPixels: Projection(.identity))
    return try resolve(subject, through: viewport).tree?.frame.intersection(visible) ?? .zero
  }

  /// Paints the part of a subject that a framing shows.
  func paint(_ subject: Subject, framing: Framing, onto bitmap: Bitmap) throws {
    guard let plan = try plan(subject, framing: framing) else { return }
    budget.widen(pixels: framing.content.area)
    let textures = try timed(.decode) {
      try content.images.textures(for: plan.images, colorSpace: bitmap.colorSpace, workers: workers)
    }
    for (need, texture) in zip(plan.images, textures) {
      warnings += texture.warnings.map {
        Diagnostic("the image \(need.key.source.assetName) \($0)", at: need.place)
      }
    }
    let canvas = Canvas(bitmap, within: framing.content, budget: budget)
    try timed(.paint) {
      try plan.paint(on: canvas, by: framing.toPixels, textures: textures, workers: workers)
    }
  }

  /// The warnings, each once. Under `strict` they are an error.
  func checkedWarnings() throws(RenderError) -> [Diagnostic] {
    var seen: Set<Diagnostic> = []
    let distinct = warnings.filter { $0.topic != .cutText }.map { $0.inFile(scene.source.name) }
      .filter { seen.insert($0).inserted }
    guard options.isStrict, let first = distinct.first else { return distinct }
    let message = ([first.message] + distinct.dropFirst().map(\.description)).joined(
      separator: "\n")
    throw RenderError(.scene, message, at: first.place, file: first.file)
  }

  func timed<Value>(_ stage: Stage, _ body: () throws -> Value) rethrows -> Value {
    let start = ContinuousClock.now
    defer { durations[stage, default: .zero] += start.duration(to: .now) }
    return try body()
  }

  private func plan(_ subject: Subject, framing: Framing) throws -> Plan? {
    guard let visible = framing.toPixels.inverse?.apply(to: framing.content.rect) else {
      return nil
    }
    let viewport = Viewport(visible: visible, toPixels: Projection(framing.toPixels))
    let resolved = try resolve(subject, through: viewport)
    warnings += resolved.warnings
    return timed(.resolve) {
      resolved.tree.map {
        Plan($0, through: viewport, canvas: framing.canvas, sceneScale: scene.scale)
      }
    }
  }

  private func resolve(_ subject: Subject, through viewport: Viewport) throws -> (
    tree: Node?, warnings: [Diagnostic]
  ) {
    var resolver = Resolver(
      content: content, path: subject.path, budget: workers.budget, memory: content.subtrees)
    let tree = try timed(.resolve) { try resolver.node(for: subject.root, through: viewport) }
    return (tree, resolver.warnings)
  }
}
