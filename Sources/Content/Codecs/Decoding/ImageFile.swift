import CPixels
import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// An image file whose header has been read. Its format is told by its content.
package struct ImageFile: Sendable {
  let bytes: FileBytes
  let header: ImageHeader

  /// Decoders hold several whole rows at a time.
  private static let longestSide = 1_000_000

  /// Reads the header, and refuses an image of more pixels than its limit.
  package init(_ bytes: FileBytes, pixelLimit imageLimit: Int, photoLimit: Int? = nil)
    throws(RenderError)
  {
    self.bytes = bytes
    header = try Self.open(bytes).header
    guard !header.bounds.isEmpty else { throw RenderError(.asset, "the image has no pixels") }
    let excess =
      "at \(header.bounds.width) × \(header.bounds.height) it is past the source image limit"
    guard max(header.bounds.width, header.bounds.height) <= Self.longestSide else {
      throw RenderError(.limit, "\(excess) of \(Self.longestSide.grouped) pixels a side")
    }
    let pixelLimit = header.isStreamedPhoto ? photoLimit ?? imageLimit : imageLimit
    guard header.bounds.area <= Double(pixelLimit) else {
      throw RenderError(.limit, "\(excess) of \(pixelLimit.grouped) pixels")
    }
  }

  /// Upright, in pixels.
  package var size: Size { header.orientation.uprightSize(of: header.bounds.rect.size) }

  /// Whether the file has no alpha.
  package var isOpaque: Bool { !header.hasAlpha }

  /// What to decode in order to draw part of the upright image at a scale.
  ///
  /// A small image is always decoded whole, so that every scene of a batch can share it.
  package func window(showing part: Rect = .everything, atScale scale: Double = 1) -> ImageWindow {
    guard header.bounds.area > 1_100_000 else { return ImageWindow(area: header.bounds) }
    let halvings = min(Texture.halvings(forScale: scale), 6)
    let stored = toStored.apply(to: part.intersection(Rect(size: size))).outset(
      by: 3 / min(scale, 1))
    let area = PixelRect(covering: stored).halved(x: 6, y: 6).doubled(x: 6, y: 6).intersection(
      header.bounds)
    let isReduced = header.model == .rgb && scale * Double(1 << halvings) < 0.8
    return ImageWindow(
      area: area.isEmpty ? header.bounds : area, halvings: halvings, convertsLate: isReduced)
  }

  /// What decoding is charged: 500 photos of 12 MP come to the usual limit.
  package var decodingSteps: Double { max(header.bounds.area, header.codedPixels) / 6 }

  /// Decodes to premultiplied pixels. Rows are reduced as they come, and colours are converted
  /// after that.
  package func decode(_ window: ImageWindow, workers: Workers) throws(RenderError) -> Texture {
    try decode(window, by: Self.open(bytes), workers: workers)
  }

  func decode(_ window: ImageWindow, by reader: any ImageReader, workers: Workers)
    throws(RenderError) -> Texture
  {
    let header = reader.header
    let byCodec = min(window.halvings, header.mostHalvings)
    let byUs = window.halvings - byCodec
    let read = window.area.halved(x: byCodec, y: byCodec)
    let whole = PixelRect(width: read.width, height: read.height)
    let colors = ColorConversion(header, to: window.colorSpace)
    let bitmap = try Bitmap(whole.halved(x: byUs, y: byUs), colorSpace: colors.result, budget: nil)
    let sink = PixelSink(bitmap: bitmap, header: header, halvings: byUs, budget: workers.budget)
    let bands = Kind(of: bytes) == .jpeg ? JPEGBands(file: bytes, header: header) : nil
    if try bands?.read(window.area, halvings: byCodec, into: sink, workers: workers) != true {
      try reader.start(read, halvings: byCodec, workers: workers)
      try reader.read(whole, into: sink)
      try reader.finish()
    }
    let conversion = colors.isNeeded ? colors : nil
    let warnings = [
      reader.isAnimated ? "is animated; its first frame is drawn" : nil, header.remark,
      colors.shortfall.map { "has \($0), which cannot be honoured; its colours may be wrong" },
    ]
    if let conversion, !window.convertsLate {
      try workers.map(bitmap.bounds.bands(ofHeight: 256)) {
        conversion.apply(to: bitmap.area($0), isOpaque: !header.hasAlpha)
      }
    }
    let toBitmap = toStored.translated(by: -window.area.rect.origin).then(
      Affine(scale: 1 / Double(1 << window.halvings)))
    return Texture(
      bitmap, size: size, toBitmap: toBitmap, warnings: warnings.compactMap { $0 },
      pendingConversion: window.convertsLate ? conversion : nil)
  }

  /// The stored values as straight RGBA, with no orientation or profile applied, which is what
  /// goldens are compared by.
  package func storedPixels() throws(RenderError) -> (width: Int, height: Int, rgba: [UInt8]) {
    let reader = try Self.open(bytes)
    let bitmap = try Bitmap(header.bounds, budget: nil)
    try reader.start(header.bounds, halvings: 0, workers: Workers())
    try reader.read(into: bitmap, header.bounds)
    if header.model == .cmyk { pixels_from_cmyk(bitmap.area()) }
    let width = header.bounds.width
    let height = header.bounds.height
    var rgba = [UInt8](repeating: 0, count: 4 * width * height)
    rgba.withUnsafeMutableBytes { bytes in
      let pixels = bytes.bindMemory(to: UInt32.self)
      for y in 0..<height {
        let row = bitmap.row(y)
        for x in 0..<width {
          pixels[y * width + x] = row[x] & 0xFF00_FF00 | row[x] >> 16 & 255 | (row[x] & 255) << 16
        }
      }
    }
    return (width, height, rgba)
  }

  private var toStored: Affine { header.orientation.toStored(header.bounds.rect.size) }
}
