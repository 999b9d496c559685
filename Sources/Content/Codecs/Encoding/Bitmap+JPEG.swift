import CCodecs
import FileAccess
import Glibc
import Pixels
import ViewTree
import WorkerThreads

extension Bitmap {
  /// The bitmap must be opaque. Bands are encoded in parallel, as the restart intervals of one
  /// file.
  package func jpeg(quality: Int, workers: Workers) throws -> [UInt8] {
    // An interval has at most 65,535 units.
    let bands = bounds.bands(ofHeight: bounds.width > 16_000 ? 64 : 256)
    let profile = ColorProfile.file(for: colorSpace)
    let parts = try workers.map(bands) { band in
      try JPEGSegments(
        jpeg(of: band, quality: quality, profile: profile, isInterval: bands.count > 1))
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

  private func jpeg(of band: PixelRect, quality: Int, profile: [UInt8], isInterval: Bool)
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
