import CPixels
import Pixels
import ViewTree

/// What an image file says about itself.
struct ImageHeader: Sendable {
  enum Model: Sendable {
    case rgb, grey, cmyk
  }

  /// As stored, before orientation.
  var bounds: PixelRect
  var hasAlpha: Bool
  var model = Model.rgb
  var profile: [UInt8] = []
  /// H.273 colour primaries, or 0.
  var primaries = 0
  var orientation = Orientation.upright
  /// The most halvings that the codec can apply by itself.
  var mostHalvings = 0
}

/// One codec, which gives an image's rows from the top down.
protocol ImageReader: AnyObject {
  var header: ImageHeader { get }
  /// Known once `start` has run.
  var isAnimated: Bool { get }
  /// Chooses what to read, in halved pixels.
  func start(_ area: PixelRect, halvings: Int, budget: MemoryBudget?) throws(RenderError)
  /// Gives the next rows as straight BGRA, or as inverted CMYK.
  func read(into rows: PixelArea) throws(RenderError)
  /// Checks that the file is not cut off below what was read.
  func finish() throws(RenderError)
}

extension RenderError {
  static func broken(_ format: String, _ cause: String) -> RenderError {
    RenderError(.asset, "not a valid \(format) file: \(cause)")
  }
}
