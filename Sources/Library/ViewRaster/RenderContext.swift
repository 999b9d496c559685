import Assets
import Budgeting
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
    try frame(of: scene, options: options) { job in
      var picture = try job.draw()
      picture.warnings = try job.checkedWarnings()
      return picture
    }
  }

  /// Draws a scene and encodes it.
  public func export(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError)
    -> Export
  {
    try frame(of: scene, options: options) { try $0.export(launcher: renderer.launcher) }
  }

  /// Draws each frame of a scene in turn, and hands it over with its time in seconds. The options'
  /// `fps` and `duration` say which frames there are.
  public func frames(
    of scene: Scene, options: ExportOptions = ExportOptions(),
    _ receive: (_ picture: Picture, _ time: Double) throws -> Void
  ) throws {
    var next = 0
    var failure: (any Error)?
    try frame(of: scene, options: options, moves: true) { job in
      let (movie, shot) = try job.movie()
      // A second try with a placeholder goes on after the frames that were handed over.
      while next < movie.count, failure == nil {
        let bitmap = try movie.frame(next).bitmap.copied()
        let picture = job.picture(bitmap, of: shot, warnings: try job.checkedWarnings())
        do { try receive(picture, job.options.time ?? Double(next) / movie.rate) } catch {
          failure = error
        }
        next += 1
      }
    }
    if let failure { throw failure }
  }

  /// Lays a scene out without drawing it. Options about the picture and its file play no part.
  public func inspect(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError)
    -> Inspection
  {
    try frame(of: scene, options: options) { try $0.inspect() }
  }

  private func frame<Value>(
    of scene: Scene, options: ExportOptions, moves: Bool = false, _ body: (Job) throws -> Value
  ) throws(RenderError) -> Value {
    var changed = scene
    let applied = try options.applied(to: &changed, limits: renderer.limits)
    if moves || applied.time != nil || applied.format?.isAnimated == true { remembers = true }
    return try run(changed, options: applied.adapted(to: changed.appearance), body)
  }

  private func run<Value>(_ scene: Scene, options: ExportOptions, _ body: (Job) throws -> Value)
    throws(RenderError) -> Value
  {
    let stack = DeepStack(
      levels: scene.depthAsRead ?? scene.root.depth(upTo: renderer.limits.depth))
    let budget = Budget(memory: memory, steps: renderer.limits.work, timeLimit: renderer.timeLimit)
    let workers = Workers(count: renderer.threads, budget: budget, stack: stack)
    if content?.suits(scene) == false { content = nil }
    let content =
      content ?? SceneContent(for: scene, renderer: renderer, remembers: remembers)
    self.content = content
    content.beginFrame(of: scene, budget: budget)
    defer { content.endFrame() }
    return try stack.run { () throws(RenderError) in
      while true {
        let broken = content.images.brokenCount
        let job = Job(
          scene, options: options, content: content, limits: renderer.limits, workers: workers)
        job.didDraw = renderer.didDraw
        do {
          return try body(job)
        } catch {
          // Only decoding tells that an image is broken, and its placeholder may lay out otherwise.
          guard content.images.brokenCount > broken, scene.hasPlaceholder else {
            throw RenderError(error).located(file: scene.source.name)
          }
          content.forgetSubtrees()
        }
      }
    }
  }
}
