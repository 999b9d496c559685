import Budgeting
import Motion
import WorkerThreads

/// One call of a context, from a scene to pixels: lay out, resolve, plan, decode, paint.
final class Job {
  let scene: Scene
  let options: ExportOptions
  let limits: Limits
  let content: SceneContent
  /// Each frame of a movie has its own.
  private(set) var workers: Workers
  var didDraw: Renderer.Progress?
  var warnings: [Diagnostic]
  private(set) var durations: [Stage: Duration] = [:]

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

  var colorSpace: Color.Space { options.colorSpace ?? .sRGB }

  func beginMoment() {
    workers = workers.forNextFrame
    content.beginMoment(budget: budget)
    warnings = warnings.distinct
  }

  func layOut() throws -> PlacedScene {
    let placed = try timed(.layout) {
      try PlacedScene(
        scene, resizedTo: options.size,
        imageScale: options.hasOutputSize ? .infinity : options.scale, measuring: content,
        limits: limits,
        budget: workers.budget)
    }
    warnings += placed.warnings
    return placed
  }

  func inspect() throws -> Inspection {
    let placed = try layOut()
    // Each entry of a report spells out its path.
    _ = try budget.lease(Double(1500 * placed.viewCount + 40 * placed.levelsInAll))
    let action = options.time == nil ? nil : try action(of: placed.root)
    let root = try tree(of: Subject(root: placed.root, motion: action), at: options.time)
    var inspection = Inspection(root: root, canvas: placed.canvas)
    inspection.duration = action?.duration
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

  /// The warnings, each once. Under `strict` they are an error.
  func checkedWarnings() throws(RenderError) -> [Diagnostic] {
    var said: Set<String> = []
    let distinct = warnings.filter { $0.topic != .cutText }
      .filter { !scene.source.warnsOnce || said.insert($0.message).inserted }
      .map { $0.inFile(scene.source.name) }.distinct
    guard options.isStrict, let first = distinct.first else { return distinct }
    let message = ([first.message] + distinct.dropFirst().map(\.description)).joined(
      separator: "\n")
    throw RenderError(.scene, message, at: first.place, file: first.file)
  }

  /// Books time to another stage than the one that it was measured in.
  func move(_ time: Duration, from measured: Stage, to stage: Stage) {
    durations[measured, default: .zero] -= time
    durations[stage, default: .zero] += time
  }

  /// A stage that runs inside another, as painting does while a movie is encoded, is its own.
  func timed<Value>(_ stage: Stage, _ body: () throws -> Value) rethrows -> Value {
    let start = ContinuousClock.now
    let before = durations.values.reduce(.zero, +)
    defer {
      let inner = durations.values.reduce(.zero, +) - before
      durations[stage, default: .zero] += start.duration(to: .now) - inner
    }
    return try body()
  }
}
