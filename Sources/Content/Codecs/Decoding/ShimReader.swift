import CCodecs
import CPixels
import FileAccess
import Pixels
import ViewTree

/// JPEG, PNG and HEIF, through their C shims.
final class ShimReader: ImageReader {
  let header: ImageHeader
  let isAnimated: Bool
  private let reader: UnsafeMutablePointer<CodecReader>
  private let format: String
  /// The shim points into these.
  private let file: FileBytes

  init(_ file: FileBytes, format: String, open: (CodecBytes) -> UnsafeMutablePointer<CodecReader>?)
    throws(RenderError)
  {
    guard let reader = open(CodecBytes(start: file.buffer.baseAddress, count: file.buffer.count))
    else {
      throw RenderError(.system, "there is not enough memory")
    }
    let facts = reader.pointee
    self.reader = reader
    self.format = format
    self.file = file
    isAnimated = facts.isAnimated
    header = ImageHeader(
      bounds: PixelRect(width: facts.width, height: facts.height), hasAlpha: facts.hasAlpha,
      model: facts.isCMYK ? .cmyk : facts.isGrey ? .grey : .rgb,
      profile: Array(UnsafeBufferPointer(start: facts.profile.start, count: facts.profile.count)),
      primaries: Int(facts.primaries),
      orientation: Orientation(
        exif: UnsafeBufferPointer(start: facts.exif.start, count: facts.exif.count)),
      mostHalvings: Int(facts.mostHalvings))
    try check(facts.error.0 == 0)
  }

  deinit { reader.pointee.close(reader) }

  func start(_ area: PixelRect, halvings: Int, budget: MemoryBudget?) throws(RenderError) {
    try check(reader.pointee.start(reader, Int32(halvings), area.minX, area.width, area.minY))
  }

  func read(into rows: PixelArea) throws(RenderError) {
    try check(reader.pointee.read(reader, rows.pixels, rows.stride, rows.height))
  }

  func finish() throws(RenderError) { try check(reader.pointee.finish(reader)) }

  private func check(_ succeeded: Bool) throws(RenderError) {
    guard !succeeded else { return }
    throw .broken(
      format,
      withUnsafeBytes(of: reader.pointee.error) {
        String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
      }.trimmed)
  }
}
