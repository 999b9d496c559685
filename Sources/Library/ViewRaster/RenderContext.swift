import Pixels
import WorkerThreads

/// Draws many frames, or many variants of one scene, and does once the work that they share.
///
/// It keeps what the last frame used: open and decoded images, fonts, shaped text and unchanged
/// subtrees. So it does not notice a file that changes while frames go on using it. Each picture is
/// the one that the renderer itself would give. One thread uses a context at a time.
///
///     let context = RenderContext(Renderer())
///     for name in names {
///       card.root.subviews[0].text = Text(name)
///       try context.export(card).write(toFile: name + ".png")
///     }
public final class RenderContext {
  let renderer: Renderer
  let memory: MemoryBudget
  private var remembers: Bool
  private var content: SceneContent?

  /// Makes a context with a renderer's limits, assets and time limit, which holds for each frame.
  public convenience init(_ renderer: Renderer = Renderer()) {
    self.init(renderer, remembers: true)
  }

  /// A context for one still has no use for remembering.
  init(_ renderer: Renderer, remembers: Bool) {
    self.renderer = renderer
    self.remembers = remembers
    memory = MemoryBudget(limit: renderer.limits.offscreenBytes)
  }

  /// Draws a scene and gives its pixels. Options about the file format play no part.
  public func render(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError)
    -> Picture
  {
    try run(scene, options: options) { start in
      let frames = try self.frames(asMovie: false, start)
      return try frames.picture(of: frames.movie(didDraw: nil).frame(0).bitmap)
    }
  }

  /// Draws a scene and encodes it.
  public func export(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError)
    -> Export
  {
    try run(scene, options: options) { start in
      let frames = try self.frames(asMovie: start().settings.format.isAnimated, start)
      return try Exporter(frames: frames, renderer: renderer, memory: memory).export()
    }
  }

  /// Draws each frame of a scene in turn, and hands it over with its time in seconds. The options'
  /// `fps` and `duration` say which frames there are.
  public func frames(
    of scene: Scene, options: ExportOptions = ExportOptions(),
    _ receive: (_ picture: Picture, _ time: Double) throws -> Void
  ) throws {
    var failure: (any Error)?
    remembers = true
    try run(scene, options: options) { start in
      let frames = try self.frames(asMovie: true, start)
      let movie = try frames.movie(didDraw: renderer.didDraw)
      for index in 0..<movie.count where failure == nil {
        let picture = try frames.picture(of: movie.frame(index).bitmap.copied())
        // The receiver's own error goes back to it as it is.
        do { try receive(picture, frames.time(ofFrame: index, among: movie.count)) } catch {
          failure = error
        }
      }
    }
    if let failure { throw failure }
  }

  /// Lays a scene out without drawing it. Options about the picture and its file play no part.
  public func inspect(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError)
    -> Inspection
  {
    try run(scene, options: options) { start in try start().inspect() }
  }

  /// Settles which placeholders stand in, before any frame is handed on. Only decoding tells that an
  /// image is broken, and its placeholder may lay out otherwise.
  private func frames(asMovie: Bool, _ start: () -> Pipeline) throws -> Frames {
    while true {
      let pipeline = start()
      let broken = pipeline.content.images.brokenCount
      let frames = Result { try Frames(pipeline, asMovie: asMovie) }
      guard pipeline.content.images.brokenCount > broken, pipeline.scene.hasPlaceholder else {
        return try frames.get()
      }
      pipeline.content.forgetSubtrees()
    }
  }

  /// `body` is given what starts a pipeline for the scene.
  private func run<Value>(
    _ given: Scene, options: ExportOptions, _ body: (_ start: () -> Pipeline) throws -> Value
  ) throws(RenderError) -> Value {
    let limits = renderer.limits
    var scene = given
    let settings = try ExportSettings(options.applied(to: &scene, limits: limits), scene: scene)
    if settings.time != nil || settings.format.isAnimated { remembers = true }
    let depth = scene.asRead?.depth ?? scene.root.depth(upTo: limits.depth)
    let budget = Budget(memory: memory, steps: limits.work, timeLimit: renderer.timeLimit)
    if content?.suits(scene) == false { content = nil }
    let content = content ?? SceneContent(for: scene, renderer: renderer, remembers: remembers)
    self.content = content
    content.beginRender(of: scene, budget: budget)
    defer { content.endRender() }
    func attempt(spareLevels: Int) throws(RenderError) -> Value {
      (content.spareLevels, content.lacksStack) = (spareLevels, false)
      let stack = DeepStack(levels: depth + spareLevels)
      let workers = Workers(
        count: renderer.threads, team: renderer.team, budget: budget, stack: stack)
      return try stack.run { () throws(RenderError) in
        do {
          return try body {
            Pipeline(scene, settings: settings, content: content, limits: limits, workers: workers)
          }
        } catch {
          throw RenderError(error).located(file: scene.source.name)
        }
      }
    }
    do {
      return try attempt(spareLevels: content.spareLevels)
    } catch {
      guard content.lacksStack else { throw error }
      return try attempt(spareLevels: limits.depth)
    }
  }
}
