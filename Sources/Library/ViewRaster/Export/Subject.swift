import Budgeting

/// The tree that an export shows: the whole scene, or one view of it.
struct Subject {
  /// The view with its model values.
  private(set) var root: View
  /// Where `root` lies in the scene, for messages.
  private(set) var path = ViewPath()
  /// The rectangle that it shows at least, in its superview's coordinates.
  private(set) var frame: Rect
  /// `motion` is nil for an export of the model values.
  var motion: FrameSchedule?
  /// The timings of the root's ancestors, from the outermost in.
  private(set) var clocks: [View.Timing] = []
  /// Puts the root in its place, after any animations.
  private(set) var place: (inout View) -> Void = { _ in }

  init(_ placed: PlacedScene) {
    root = placed.root
    frame = placed.canvas
  }

  /// Makes a view a root, in the window's coordinates or with its corner at the origin. Its own
  /// animations move it from there. Those of its ancestors play no part, but their clocks do.
  init(viewNamed name: String, in placed: PlacedScene, isAsPlaced: Bool, moves: Bool)
    throws(RenderError)
  {
    let inspection = Inspection(root: placed.root, canvas: placed.canvas)
    let entry = try inspection.entry(name)
    root = entry.view
    path = entry.steps
    frame = isAsPlaced ? entry.frameInWindow : Rect(size: entry.view.bounds.size)
    if !isAsPlaced { root.transform = .identity }

    let ancestors = inspection.views.filter {
      entry.steps.steps.starts(with: $0.steps.steps) && $0.steps != entry.steps
    }
    let superview = ancestors.last
    clocks = ancestors.compactMap(\.view.timing)
    let corner = Projection(Affine(translation: -entry.view.untransformedFrame.origin))
    let space = isAsPlaced ? superview?.view.subviewSpace : nil
    let outer = isAsPlaced ? superview?.toWindow ?? Projection(.identity) : corner
    let isAnimated = moves && !entry.view.animations.isEmpty
    place = { view in
      let moved = Projection(flattening: view.placement(in: space ?? SubviewSpace())).then(outer)
      view.transform =
        isAnimated ? moved.transform : isAsPlaced ? entry.absoluteTransform : .identity
      view.anchorPoint = .zero
      view.center = .zero
      view.zPosition = 0
    }
  }

  /// A picture without a time has the views whose spans hold the start, with their model values. A
  /// view that was asked for by name shows, whenever it begins.
  mutating func stopClocks(by content: SceneContent, isNamed: Bool, budget: Budget)
    throws(RenderError)
  {
    let start = isNamed ? root.timing?.beginTime ?? 0 : 0
    root = try Timeline(
      root, at: path, playsAnimations: false, budget: budget, playbacks: content.playback
    ).view(at: start, budget: budget)
  }

  /// The times that a framing has to hold: those of all frames, and that of a still. Nil stands for
  /// the model values.
  func moments(including time: Double?) throws(RenderError) -> [Double?] {
    guard let motion, !motion.timeline.isStill else { return [nil] }
    let frames = (0..<(try motion.frameCount())).map { Double($0) / motion.rate }
    return time.map { frames.contains($0) ? frames : frames + [$0] } ?? frames
  }
}
