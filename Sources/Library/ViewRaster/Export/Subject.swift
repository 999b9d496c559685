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
  /// Puts the root in its place, after any animations.
  private(set) var place: (inout View) -> Void = { _ in }

  init(_ placed: PlacedScene) {
    root = placed.root
    frame = placed.canvas
  }

  /// Makes a view a root, in the window's coordinates or with its corner at the origin. Its own
  /// animations move it from there, and those of its ancestors play no part.
  init(viewNamed name: String, in placed: PlacedScene, isAsPlaced: Bool, moves: Bool)
    throws(RenderError)
  {
    let inspection = Inspection(root: placed.root, canvas: placed.canvas)
    let entry = try inspection.entry(name)
    root = entry.view
    path = entry.steps
    frame = isAsPlaced ? entry.frameInWindow : Rect(size: entry.view.bounds.size)
    if !isAsPlaced { root.transform = .identity }

    let superview = inspection.views.first {
      $0.steps.steps == entry.steps.steps.dropLast() && $0.steps != entry.steps
    }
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

  /// The times that a framing has to hold: those of all frames, and that of a still. Nil stands for
  /// the model values.
  func moments(including time: Double?) throws(RenderError) -> [Double?] {
    guard let motion, !motion.timeline.isStill else { return [nil] }
    let frames = (0..<(try motion.frameCount())).map { Double($0) / motion.rate }
    return time.map { frames.contains($0) ? frames : frames + [$0] } ?? frames
  }
}

/// What moves in a subject, and when its frames are taken.
struct FrameSchedule {
  let timeline: Timeline
  /// Frames a second.
  let rate: Double
  /// `duration` is in seconds, before it is rounded up to whole frames.
  let duration: Double
  let limits: Limits

  /// Throws past the limits, which do not bind a picture of one moment.
  func frameCount() throws(RenderError) -> Int {
    guard duration <= limits.seconds else {
      let limit = "the duration limit of \(limits.seconds.compactDescription) s"
      throw RenderError(.limit, "the motion lasts \(duration.inSeconds), past \(limit)")
    }
    let count = max(1, Int(saturating: (duration * rate - 1e-6).rounded(.up)))
    guard count <= limits.frames else {
      let limit = "the limit of \(limits.frames.grouped) frames"
      throw RenderError(.limit, "the motion would have \(count.grouped) frames, past \(limit)")
    }
    return count
  }
}
