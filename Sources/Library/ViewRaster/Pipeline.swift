import Pixels
import Rasterizing
import RenderTree
import WorkerThreads

/// Takes one scene through the stages that come before painting: lay out, sample, resolve, plan and
/// decode. It gathers their warnings and their times.
final class Pipeline {
  let scene: Scene
  let settings: ExportSettings
  let limits: Limits
  let content: SceneContent
  let stopwatch = Stopwatch()
  /// How often each moment has been painted. A band counts in part.
  let paintings = Locked<[Double?: Double]>([:])
  /// Each moment has a budget of its own.
  var workers: Workers
  var warnings: [Diagnostic]

  var budget: Budget { workers.budget }

  init(
    _ scene: Scene, settings: ExportSettings, content: SceneContent, limits: Limits,
    workers: Workers
  ) {
    self.scene = scene
    self.settings = settings
    self.content = content
    self.limits = limits
    self.workers = workers
    warnings = scene.source.warnings
  }

  func layOut() throws -> PlacedScene {
    let placed = try stopwatch.time(.layout) {
      try PlacedScene(
        scene, resizedTo: settings.window, unrolls: settings.unrolls, traits: settings.traits,
        measuring: content, limits: limits, budget: budget)
    }
    warnings += placed.warnings
    return placed
  }

  /// The whole scene or one view of it, with its motion or with its model values.
  func subject(of placed: PlacedScene, named name: String?, moves: Bool) throws -> Subject {
    var subject =
      try name.map {
        try Subject(viewNamed: $0, in: placed, isAsPlaced: settings.isAsPlaced, moves: moves)
      } ?? Subject(placed)
    if moves {
      subject.motion = try schedule(for: subject)
    } else if placed.hasClocks {
      try subject.stopClocks(by: content, isNamed: name != nil, budget: budget)
    }
    return subject
  }

  /// The subject as it shows at a time. That starts a new moment.
  func sample(_ subject: Subject, at time: Double?) throws -> View {
    var root = subject.root
    if let time, let timeline = subject.motion?.timeline {
      workers = workers.forNextFrame
      content.beginFrame(budget: budget)
      warnings = warnings.distinct
      root = try stopwatch.time(.layout) { try timeline.view(at: time, budget: budget) }
    }
    subject.place(&root)
    return root
  }

  /// What each moment of a subject paints within a rectangle of its superview's coordinates, for as
  /// long as `visit` gives true.
  func resolveMoments(of subject: Subject, within visible: Rect, _ visit: (Node) -> Bool) throws {
    let viewport = Viewport(visible: visible, toPixels: Projection(.identity))
    for time in try subject.moments(including: settings.time) {
      let tree = try resolve(sample(subject, at: time), at: subject.path, through: viewport).tree
      guard tree.map(visit) ?? true else { return }
    }
  }

  /// All that is needed to paint the part of a tree that a framing shows.
  func displayList(of root: View, at path: ViewPath, in framing: Framing) throws -> DisplayList {
    let visible = framing.toPixels.inverse?.apply(to: framing.content.rect) ?? .zero
    let viewport = Viewport(visible: visible, toPixels: Projection(framing.toPixels))
    let resolved = try resolve(root, at: path, through: viewport)
    warnings += resolved.warnings
    let plan = stopwatch.time(.resolve) {
      Planner.plan(
        resolved.tree, through: viewport, canvas: framing.canvas, sceneScale: scene.scale)
    }
    budget.widen(pixels: framing.content.area)
    let textures = try stopwatch.time(.decode) {
      try content.images.textures(
        for: plan.images, colorSpace: settings.colorSpace, workers: workers)
    }
    for (need, texture) in zip(plan.images, textures) {
      warnings += texture.warnings.map {
        Diagnostic("the image \(need.key.source.assetName) \($0)", at: need.place)
      }
    }
    return DisplayList(
      plan, textures: textures, over: framing.content, by: framing.toPixels, workers: workers)
  }

  func inspect() throws -> Inspection {
    let placed = try layOut()
    // Each entry of a report spells out its path.
    _ = try budget.lease(Double(1500 * placed.viewCount + 40 * placed.levelsInAll))
    let subject = try subject(of: placed, named: nil, moves: settings.time != nil)
    var inspection = Inspection(root: try sample(subject, at: settings.time), canvas: placed.canvas)
    if let motion = subject.motion {
      let seconds = try motion.duration()
      inspection.duration = seconds
      inspection.addSpans(try motion.timeline.spans(within: seconds, budget: budget))
    }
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
      .map { scene.source.captioned($0).inFile(scene.source.name) }.distinct
    let faults = distinct.filter { $0.topic != .code }
    guard settings.isStrict, let first = faults.first else { return distinct }
    let message = ([first.message] + faults.dropFirst().map(\.description)).joined(
      separator: "\n")
    throw RenderError(.scene, message, at: first.place, file: first.file)
  }

  private func resolve(_ root: View, at path: ViewPath, through viewport: Viewport) throws -> (
    tree: Node?, warnings: [Diagnostic]
  ) {
    var resolver = Resolver(content: content, path: path, budget: budget, memory: content.subtrees)
    let tree = try stopwatch.time(.resolve) { try resolver.node(for: root, through: viewport) }
    return (tree, resolver.warnings)
  }
}
