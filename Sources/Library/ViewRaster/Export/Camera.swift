import Pixels
import Rasterizing
import WorkerThreads

/// Paints the moments of a subject in one framing. Every picture of an export comes from here.
final class Camera {
  let subject: Subject
  let framing: Framing
  private let pipeline: Pipeline
  private var repainter: Repainter?

  init(on subject: Subject, framing: Framing, pipeline: Pipeline) {
    self.subject = subject
    self.framing = framing
    self.pipeline = pipeline
  }

  /// A tree of the subject's moment at `time`, ready to be painted band by band or whole.
  func picture(of root: View, at time: Double?) throws -> BandedPicture {
    let list = try pipeline.displayList(of: root, at: subject.path, in: framing)
    let (bounds, threads) = (framing.bounds, pipeline.workers.count)
    let bands = framing.content == bounds ? list.bands : [bounds]
    return BandedPicture(bounds: bounds, colorSpace: pipeline.settings.colorSpace, bands: bands) {
      [stopwatch = pipeline.stopwatch, paintings = pipeline.paintings] bitmap, budget in
      paintings.withLock { $0[time, default: 0] += bitmap.bounds.area / bounds.area }
      try stopwatch.time(.paint, asOneOf: bitmap.bounds == bounds ? 1 : threads) {
        try list.paint(on: bitmap, budget: budget)
      }
    }
  }

  /// Paints only what differs from the last call. The bitmap lasts until the next.
  func repaint(_ root: View, at time: Double?) throws -> (bitmap: Bitmap, changed: PixelRect) {
    let list = try pipeline.displayList(of: root, at: subject.path, in: framing)
    let repainter =
      try repainter
      ?? Repainter(
        framing.bounds, colorSpace: pipeline.settings.colorSpace, budget: pipeline.budget)
    self.repainter = repainter
    pipeline.paintings.withLock { $0[time, default: 0] += 1 }
    return (repainter.picture, try pipeline.stopwatch.time(.paint) { try repainter.paint(list) })
  }
}
