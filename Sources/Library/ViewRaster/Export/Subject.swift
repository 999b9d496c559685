import Motion

/// The tree that an export shows.
struct Subject {
  /// With its model values.
  var root: View
  /// Where `root` lies in the scene, for messages.
  var path = ViewPath()
  /// Nil for an export of the model values.
  var motion: Action?
  /// Puts the root in its place, after any animations.
  var place: (inout View) -> Void = { _ in }
}

/// What moves in a subject, and when its frames are taken.
struct Action {
  let timeline: Timeline
  /// Frames a second.
  let rate: Double
  /// In seconds, before it is rounded up to whole frames.
  let duration: Double

  /// Throws past the limits, which do not bind a picture of one moment.
  func frameCount(within limits: Limits) throws(RenderError) -> Int {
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
