import CCodecs
import CPixels
import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// A codec that is called through its C shim.
final class ShimReader: ImageReader {
  var header: ImageHeader
  let isAnimated: Bool
  private let reader: UnsafeMutablePointer<CodecReader>
  private let format: String
  /// The shim points into these.
  private let file: FileBytes
  /// What the codec takes for itself.
  private var held: MemoryBudget.Lease?
  private lazy var toneMap = header.coding.flatMap(ToneMap.init)

  init(
    _ file: FileBytes, format: String, open: (CodecBytes) -> UnsafeMutablePointer<CodecReader>?
  ) throws(RenderError) {
    guard let reader = open(file.forCodec) else {
      throw RenderError(.system, "there is not enough memory")
    }
    let facts = reader.pointee
    self.reader = reader
    self.format = format
    self.file = file
    isAnimated = facts.isAnimated
    header = ImageHeader(facts)
    try check(facts.error.0 == 0)
  }

  deinit { reader.pointee.close(reader) }

  /// Lets a HEIF file's coded pictures and canvases have the sizes that its container states.
  func admit(_ container: HEIFContainer) {
    let parts = container.statedParts
    codec_set_heif_color_pictures(reader, max(1, container.tiles.count))
    for (bounds, isCoded) in parts {
      codec_admit_heif_part(reader, bounds.width, bounds.height, isCoded)
    }
    header.codedPixels = parts.reduce(0) { $0 + ($1.isCoded ? $1.bounds.area : 0) }
  }

  /// Makes another item of a HEIF file the one that is read.
  func select(item: Int, ofSize size: PixelRect) throws(RenderError) {
    try check(codec_select_heif_item(reader, UInt32(clamping: item), size.width, size.height))
  }

  /// Decodes the selected item into a bitmap of its size.
  func readItem(into bitmap: Bitmap, isPartOfLargeJob: Bool, budget: Budget) throws(RenderError) {
    var direct = HEIFTarget(
      pixels: bitmap.area().pixels, stride: bitmap.area().stride,
      isPartOfLargeJob: isPartOfLargeJob, isFilled: false)
    try withUnsafeMutablePointer(to: &direct) { target throws(RenderError) in
      codec_aim_heif_item(reader, toneMap == nil ? target : nil)
      defer { codec_aim_heif_item(reader, nil) }
      try start(bitmap.bounds, halvings: 0, workers: Workers(count: 1, budget: budget))
    }
    if !direct.isFilled { try read(into: bitmap, bitmap.bounds) }
  }

  func start(_ area: PixelRect, halvings: Int, workers: Workers) throws(RenderError) {
    reader.pointee.isWide = toneMap != nil && reader.pointee.canBeWide
    held = nil
    held = try workers.budget.lease(reader.pointee.heldBytes * (reader.pointee.isWide ? 2 : 1))
    try check(reader.pointee.start(reader, Int32(halvings), area.minX, area.width, area.minY))
  }

  /// HDR is toned down here, while its samples still have all of their bits.
  func read(into rows: Bitmap, _ part: PixelRect) throws(RenderError) {
    guard let toneMap else {
      let area = rows.area(part)
      return try check(reader.pointee.read(reader, area.pixels, area.stride, area.height))
    }
    var samples = [UInt32](repeating: 0, count: 2 * part.width)
    for row in part.bands(ofHeight: 1) {
      try check(reader.pointee.read(reader, &samples, 0, 1))
      toneMap.apply(to: samples, isWide: reader.pointee.isWide, into: rows.area(row))
    }
  }

  /// The frames of a file that holds each of them whole. A still has none.
  func reel(limits: Limits) throws(RenderError) -> Reel? {
    guard let list = reader.pointee.list_frames else { return nil }
    var delays = [Double](repeating: 0, count: min(limits.frames, file.buffer.count) + 1)
    let count = list(reader, &delays, delays.count)
    try check(count >= 0)
    try limits.check(imageFrames: count)
    // The reel's own reader tones HDR down.
    toneMap = nil
    let frames = delays[..<count].enumerated().map { index, delay in
      ReelFrame(place: header.bounds, delay: delay, blends: false, disposal: .keep) {
        [self] bitmap, budget throws(RenderError) in
        try budget.spend(header.codedPixels / 6, on: .decoding)
        reader.pointee.frame = index
        try start(header.bounds, halvings: 0, workers: Workers(budget: budget))
        try read(into: bitmap, bitmap.bounds)
        if header.isPremultiplied { pixels_unpremultiply(bitmap.area()) }
      }
    }
    return Reel(frames, on: header.bounds, plays: reader.pointee.plays)
  }

  func finish() throws(RenderError) { try check(reader.pointee.finish(reader)) }

  private func check(_ succeeded: Bool) throws(RenderError) {
    guard !succeeded else { return }
    throw .broken(format, String(terminated: reader.pointee.error))
  }
}

extension ImageHeader {
  fileprivate init(_ facts: CodecReader) {
    let exif = Exif(facts.exif.buffer)
    self.init(bounds: PixelRect(width: facts.width, height: facts.height), hasAlpha: facts.hasAlpha)
    isPremultiplied = facts.isPremultiplied
    model = facts.isCMYK ? .cmyk : facts.isGrey ? .grey : .rgb
    profile = Array(facts.profile.buffer)
    hasDamagedProfile = facts.hasDamagedProfile
    coding = ColorCoding(cicp: facts.cicp.buffer) ?? ColorCoding(hdrProfile: profile)
    let xy = withUnsafeBytes(of: facts.chromaticities) { Array($0.bindMemory(to: Double.self)) }
    calibration = Calibration(pngGamma: facts.gamma, chromaticities: xy) ?? exif.calibration
    orientation =
      facts.orientation > 0 ? Orientation(code: Int(facts.orientation)) : exif.orientation
    mostHalvings = Int(facts.mostHalvings)
    isStreamedPhoto = facts.isStreamedPhoto
    codedPixels = facts.codedPixels
    remark = facts.remark.map(String.init(cString:))
  }
}
