import Pixels
import ViewTree
import WorkerThreads

/// A decoder that keeps its place in an animated image or a video, so that the next frame is cheap.
/// A frame's pixels never depend on which were asked for before.
package protocol Player: AnyObject {
  /// Decodes the frame at a position in the file's `Playback`.
  func decode(frame: Int, window: ImageWindow, workers: Workers) throws(RenderError) -> Texture
}

/// Plays an animated image.
final class ReelPlayer: Player {
  private let file: ImageFile
  private let reel: Reel

  init(_ reel: Reel, of file: ImageFile) {
    self.reel = reel
    self.file = file
  }

  func decode(frame: Int, window: ImageWindow, workers: Workers) throws(RenderError) -> Texture {
    let picture = try reel.picture(at: frame, budget: workers.budget)
    var header = file.header
    header.hasAlpha = true
    header.isPremultiplied = true
    let reader = WholeImageReader(header: header) { bitmap in
      bitmap.copy(bitmap.bounds, from: picture)
      return false
    }
    return try file.decode(window, by: reader, workers: workers)
  }
}

extension ImageFile {
  /// Gives nil for a still.
  package func playback(limits: Limits) throws(RenderError) -> Playback? {
    try reel(limits: limits)?.playback
  }

  /// Gives nil for a still.
  package func makePlayer(limits: Limits) throws(RenderError) -> (any Player)? {
    try reel(limits: limits).map { ReelPlayer($0, of: self) }
  }

  private func reel(limits: Limits) throws(RenderError) -> Reel? {
    switch Kind(of: bytes) {
    case .gif: try GIFStream(bytes).reel(limits: limits)
    case .png: try APNGFrames.reel(of: bytes, on: header.bounds, limits: limits)
    case .webP: try WebPFile(bytes).reel(limits: limits)
    case .avifSequence: try ShimReader(avifSequence: bytes).reel(limits: limits)
    case .jpegXL: try ShimReader(jpegXL: bytes).reel(limits: limits)
    default: nil
    }
  }
}
