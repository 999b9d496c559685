import Budgeting
import CPixels
import Pixels
import ViewTree

/// One frame of an animated image: a rectangle that is laid on those before.
struct ReelFrame {
  /// What becomes of the rectangle when the frame's time is over.
  enum Disposal {
    case keep, clear, restore
  }

  let place: PixelRect
  /// `delay` is in seconds.
  let delay: Double
  /// A frame that does not blend replaces what lies under it.
  let blends: Bool
  let disposal: Disposal
  /// Fills a transparent bitmap, whose bounds are `place`, with straight pixels.
  let decode: (Bitmap, Budget) throws(RenderError) -> Void
}

/// Plays the frames of an animated image onto its canvas. Going back starts again from the first.
final class Reel {
  let playback: Playback
  private let frames: [ReelFrame]
  private let bounds: PixelRect
  private var canvas: Bitmap?
  /// What lay under the frame that shows, if it is to be put back.
  private var covered: Bitmap?
  private var next = 0

  /// Gives nil for fewer than two frames.
  init?(_ frames: [ReelFrame], on bounds: PixelRect, plays: Int) {
    guard frames.count > 1 else { return nil }
    self.frames = frames
    self.bounds = bounds
    var times = [0.0]
    // Players take a frame without a delay to last a tenth of a second.
    for frame in frames {
      times.append(times[times.count - 1] + (frame.delay > 0 ? frame.delay : 0.1))
    }
    playback = Playback(starts: times.dropLast(), duration: times[frames.count], plays: plays)
  }

  /// Premultiplied. It changes with the next call.
  func picture(at index: Int, budget: Budget) throws(RenderError) -> Bitmap {
    let known = canvas.take().flatMap { index + 1 >= next ? $0 : nil }
    if known == nil { next = 0 }
    let picture = if let known { known } else { try Bitmap(bounds, budget: budget) }
    while next <= index {
      if next > 0 { dispose(of: frames[next - 1], on: picture) }
      try draw(frames[next], on: picture, budget: budget)
      next += 1
    }
    canvas = picture
    return picture
  }

  private func dispose(of frame: ReelFrame, on picture: Bitmap) {
    if frame.disposal == .clear { picture.clear(frame.place.intersection(bounds)) }
    if frame.disposal == .restore, let covered { picture.copy(covered.bounds, from: covered) }
  }

  private func draw(_ frame: ReelFrame, on picture: Bitmap, budget: Budget) throws(RenderError) {
    let area = frame.place.intersection(bounds)
    covered = nil
    guard !area.isEmpty else { return }
    try budget.spend(10_000 + frame.place.area, on: .decoding)
    if frame.disposal == .restore {
      covered = try Bitmap(area, budget: budget)
      covered?.copy(area, from: picture)
    }
    let piece = try Bitmap(frame.place, budget: budget)
    try frame.decode(piece, budget)
    pixels_premultiply(piece.area())
    if frame.blends { Canvas(picture).draw(piece) } else { picture.copy(area, from: piece) }
  }
}

extension Limits {
  func check(imageFrames count: Int) throws(RenderError) {
    guard count > frames else { return }
    throw RenderError(.limit, "it has more frames than the limit of \(frames.grouped)")
  }
}
