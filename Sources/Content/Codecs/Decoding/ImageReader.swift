import Pixels
import ViewTree
import WorkerThreads

/// What an image file says about itself.
struct ImageHeader: Sendable {
  enum Model: Sendable {
    case rgb, grey, cmyk
  }

  /// The size as it is stored, before orientation.
  var bounds: PixelRect
  var hasAlpha: Bool
  var isPremultiplied = false
  var model = Model.rgb
  var profile: [UInt8] = []
  /// Whether the file has a profile that its codec could not get at.
  var hasDamagedProfile = false
  /// A coding wins over the profile, and the profile over a calibration.
  var coding: ColorCoding?
  var calibration: Calibration?
  var orientation = Orientation.upright
  /// The most halvings that the codec can apply by itself.
  var mostHalvings = 0
  /// Whether it is stored as cameras store photos, so that little of it has to be held at a time.
  var isStreamedPhoto = false
  /// The work of decoding it, as the pixels of a JPEG, where that is more than it shows.
  var codedPixels: Double = 0
  /// How the picture falls short of its file. It goes on from "the image NAME".
  var remark: String?
}

/// One codec, which gives an image's rows from the top down.
protocol ImageReader: AnyObject {
  var header: ImageHeader { get }
  /// Known once `start` has run.
  var isAnimated: Bool { get }
  /// Chooses what to read, in halved pixels.
  func start(_ area: PixelRect, halvings: Int, workers: Workers) throws(RenderError)
  /// Fills part of a bitmap with the next rows, as BGRA or as inverted CMYK. HDR is toned down to
  /// sRGB.
  func read(into rows: Bitmap, _ part: PixelRect) throws(RenderError)
  /// Gives all that `start` chose, in any order. `area` is its size.
  func read(_ area: PixelRect, into sink: PixelSink) throws(RenderError)
  /// Checks that the file is not cut off below what was read.
  func finish() throws(RenderError)
}

extension ImageReader {
  func read(_ area: PixelRect, into sink: PixelSink) throws(RenderError) {
    try sink.fill(area, by: read)
  }
}

extension RenderError {
  package static func broken(_ format: String, _ cause: String) -> RenderError {
    RenderError(.asset, "not a valid \(format) file: \(cause)")
  }
}
