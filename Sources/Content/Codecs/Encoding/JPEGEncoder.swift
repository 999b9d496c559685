import CCodecs
import FileAccess
import Glibc
import Pixels
import ViewTree
import WorkerThreads

extension BandedPicture {
  /// A JPEG at a quality from 1 to 100, matted on white. Bands are painted and encoded in parallel,
  /// as the restart intervals of one file.
  package func jpeg(quality: Int, workers: Workers) throws -> [UInt8] {
    // An interval has at most 65,535 units.
    let intervalRows = bounds.width > 16_000 ? 64 : 256
    // Painting a tall band in parts would repeat the work of its blurs.
    if bands.count == 1 || bands[0].height > intervalRows { _ = try whole(budget: workers.budget) }
    let bands = bounds.bands(ofHeight: intervalRows)
    let profile = ColorProfile.file(for: colorSpace)
    let parts = try workers.map(bands) { band in
      let pixels = try rows(band, budget: workers.budget).matted(on: .white)
      return try JPEGSegments(
        pixels.jpeg(of: band, quality: quality, profile: profile, isInterval: bands.count > 1))
    }
    var file =
      JPEGSegments.start
      + parts[0].all.flatMap { $0.bytes(width: bounds.width, height: bounds.height) }
    file.reserveCapacity(parts.reduce(file.count) { $0 + $1.rest.range.count })
    for (interval, part) in parts.enumerated() {
      file += part.rest.bytes
      if interval < parts.count - 1 {
        file.replaceSubrange((file.count - 2)..., with: JPEGSegments.restartMarker(after: interval))
      }
    }
    return file
  }
}

extension Bitmap {
  fileprivate func jpeg(of band: PixelRect, quality: Int, profile: [UInt8], isInterval: Bool)
    throws(RenderError) -> FileBytes
  {
    let area = area(band)
    let file = profile.withUnsafeBufferPointer {
      codec_write_jpeg(
        area.pixels, area.stride, Int32(area.width), Int32(area.height), Int32(quality),
        CodecBytes(start: $0.baseAddress, count: $0.count), isInterval)
    }
    guard file.count > 0 else { throw RenderError(.system, "libjpeg could not encode the picture") }
    defer { free(UnsafeMutablePointer(mutating: file.start)) }
    return FileBytes(UnsafeBufferPointer(start: file.start, count: file.count))
  }
}
