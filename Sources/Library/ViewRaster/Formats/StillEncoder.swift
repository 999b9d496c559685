import Pixels
import WorkerThreads

/// Turns a picture into the bytes of one file format.
protocol StillEncoder: Sendable {
  func encode(_ bitmap: Bitmap, settings: EncodingSettings) throws -> EncodedFile
  /// The same for a picture that is yet to be painted.
  func encode(_ picture: BandedPicture, settings: EncodingSettings) throws -> EncodedFile
}

extension StillEncoder {
  func encode(_ picture: BandedPicture, settings: EncodingSettings) throws -> EncodedFile {
    try encode(picture.painted(budget: settings.workers.budget), settings: settings)
  }
}

/// What an encoder made.
struct EncodedFile {
  let bytes: [UInt8]
  var bounds: PixelRect
  var frameCount = 1
  var duration: Double = 0
  /// What it had to give up.
  var warnings: [String] = []
}

/// What an export asks of its encoder.
struct EncodingSettings {
  let quality: Int
  let maxBytes: Int?
  let workers: Workers

  /// The file at `quality`, or at the highest quality below that fits.
  func bestQuality(_ encode: (_ quality: Int) throws -> [UInt8]) throws -> [UInt8] {
    let bytes = try encode(quality)
    guard let maxBytes, bytes.count > maxBytes else { return bytes }
    let best = try search(
      1..<quality, under: maxBytes, sizeAbove: bytes.count, lowest: "quality 1", encode)
    return best.bytes
  }

  /// The highest setting whose file fits, by bisection: at most seven encodes for a hundred
  /// settings.
  func search(
    _ settings: Range<Int>, under limit: Int, sizeAbove: Int, lowest: String,
    _ encode: (Int) throws -> [UInt8]
  ) throws -> (setting: Int, bytes: [UInt8]) {
    var open = settings
    var smallest = sizeAbove
    var best: (setting: Int, bytes: [UInt8])?
    while !open.isEmpty {
      try workers.budget.checkDeadline()
      let setting = (open.lowerBound + open.upperBound) / 2
      let bytes = try encode(setting)
      smallest = min(smallest, bytes.count)
      if bytes.count <= limit { best = (setting, bytes) }
      open = bytes.count <= limit ? setting + 1..<open.upperBound : open.lowerBound..<setting
    }
    if let best { return best }
    let tried = "the smallest file, down to \(lowest), has \(smallest.grouped) bytes"
    throw RenderError(.limit, "nothing fits in \(limit.grouped) bytes: \(tried)")
  }
}
