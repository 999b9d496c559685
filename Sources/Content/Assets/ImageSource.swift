import Codecs
import FileAccess
import Pixels
import SVGReading
import ViewTree
import WorkerThreads

/// An open image, of pixels or of paths, or an open video.
protocol ImageSource: Sendable {
  var facts: ImageFacts { get }
  /// What to decode in order to meet a need.
  func window(for need: ImageNeed, colorSpace: Color.Space) -> ImageWindow
  /// Charges the work of decoding a window, and takes the memory that its texture will keep.
  func charge(_ window: ImageWindow, to budget: Budget) throws(RenderError) -> MemoryBudget.Lease
  func decode(_ window: ImageWindow, workers: Workers) throws(RenderError) -> Texture
  /// A still has no playback and no player.
  func playback(limits: Limits) throws(RenderError) -> Playback?
  func makePlayer(limits: Limits) throws(RenderError) -> (any Player)?
}

extension FileBytes {
  func imageSource(limits: Limits, budget: Budget) throws(RenderError) -> any ImageSource {
    if buffer.starts(with: "%PDF-".utf8) {
      return try VectorImage(PDFDocument(self, budget: budget))
    }
    if SVGImage.recognizes(self) {
      return try VectorImage(SVGImage(self, limits: limits, budget: budget))
    }
    return try ImageFile(self, pixelLimit: limits.imagePixels, photoLimit: limits.photoPixels)
  }
}

extension ImageFile: ImageSource {
  var facts: ImageFacts { ImageFacts(size: size, isOpaque: isOpaque) }

  func window(for need: ImageNeed, colorSpace: Color.Space) -> ImageWindow {
    var window = window(showing: need.part, atScale: need.scale)
    window.colorSpace = colorSpace
    return window
  }

  func charge(_ window: ImageWindow, to budget: Budget) throws(RenderError) -> MemoryBudget.Lease {
    try budget.spend(decodingSteps, on: .decoding)
    return try budget.lease(window.byteCount)
  }
}

extension VideoFile: ImageSource {
  var facts: ImageFacts { ImageFacts(size: size, isOpaque: isOpaque) }

  func window(for need: ImageNeed, colorSpace: Color.Space) -> ImageWindow {
    var window = window(atScale: need.scale)
    window.colorSpace = colorSpace
    return window
  }

  func charge(_ window: ImageWindow, to budget: Budget) throws(RenderError) -> MemoryBudget.Lease {
    try budget.lease(window.byteCount)
  }

  func decode(_ window: ImageWindow, workers: Workers) throws(RenderError) -> Texture {
    try makePlayer().decode(frame: 0, window: window, workers: workers)
  }

  func playback(limits: Limits) -> Playback? { playback }

  func makePlayer(limits: Limits) -> (any Player)? { makePlayer() }
}
