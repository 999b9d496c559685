import CCodecs
import FileAccess
import Glibc
import Pixels
import ViewTree
import WorkerThreads

/// Writes a JPEG, matted on white. Bands are encoded in parallel, as the restart intervals of one
/// file.
package struct JPEGEncoder: Sendable {
  private let bounds: PixelRect
  private let colorSpace: Color.Space
  /// Gives an opaque bitmap that covers a band.
  private let pixels: @Sendable (PixelRect) throws -> Bitmap
  private let workers: Workers

  /// For a picture that may be encoded many times.
  package init(_ bitmap: Bitmap, workers: Workers) throws(RenderError) {
    let opaque = try bitmap.matted(on: .white)
    bounds = bitmap.bounds
    colorSpace = bitmap.colorSpace
    pixels = { _ in opaque }
    self.workers = workers
  }

  /// Paints each band as it is needed. Nil if the picture's own bands are too tall for that to pay.
  package init?(_ picture: BandedPicture, workers: Workers) {
    guard picture.bands.count > 1, picture.bands[0].height <= Self.bandRows(in: picture.bounds)
    else { return nil }
    bounds = picture.bounds
    colorSpace = picture.colorSpace
    pixels = { try picture.painted($0, budget: workers.budget).matted(on: .white) }
    self.workers = workers
  }

  /// The file, at a quality from 1 to 100.
  package func bytes(quality: Int) throws -> [UInt8] {
    let bands = bounds.bands(ofHeight: Self.bandRows(in: bounds))
    let profile = ColorProfile.file(for: colorSpace)
    let parts = try workers.map(bands) { band in
      try JPEGSegments(
        pixels(band).jpeg(of: band, quality: quality, profile: profile, isInterval: bands.count > 1)
      )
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

  /// An interval has at most 65,535 units.
  private static func bandRows(in bounds: PixelRect) -> Int { bounds.width > 16_000 ? 64 : 256 }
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
