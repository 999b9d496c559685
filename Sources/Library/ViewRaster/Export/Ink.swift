import Pixels

/// What all moments of a subject paint, as far as only their pixels can tell.
struct Ink {
  let framing: Framing
  /// The picture, where the subject has just one.
  private(set) var still: Bitmap?
  private var bounds = PixelRect.zero
  /// How much each frame paints, for a platform that rests on the first.
  private var weights: [Int] = []

  static let nothingToTrim = RenderError(
    .scene, "there is nothing to trim to, because the picture is empty")

  init(of subject: Subject, in framing: Framing, pipeline: Pipeline) throws {
    self.framing = framing
    let camera = Camera(on: subject, framing: framing, pipeline: pipeline)
    guard subject.motion != nil else {
      let picture = try camera.picture(of: pipeline.sample(subject, at: nil), at: nil)
      still = try picture.whole(budget: pipeline.budget)
      bounds = still?.paintedBounds ?? .zero
      return
    }
    for time in try subject.moments(including: pipeline.settings.time) {
      let (bitmap, changed) = try camera.repaint(pipeline.sample(subject, at: time), at: time)
      if !bounds.contains(changed) { bounds = bounds.union(bitmap.paintedBounds(in: changed)) }
      if pipeline.settings.timing.restsOnFirstFrame {
        weights.append(bitmap.sampledAlphaSum)
      } else if bounds.contains(framing.content) {
        break
      }
    }
  }

  /// The box around it all. It throws if there is nothing.
  func trimmedBounds() throws(RenderError) -> PixelRect {
    guard !bounds.isEmpty else { throw Self.nothingToTrim }
    return bounds
  }

  /// The first frame, unless that shows less than half of what the fullest one does.
  var restingFrame: Int {
    guard let most = weights.max(), 2 * weights[0] < most else { return 0 }
    return weights.firstIndex(of: most) ?? 0
  }
}
