import CCodecs
import Glibc
import Pixels
import ViewTree

extension Bitmap {
  /// The bitmap must be opaque.
  package func jpeg(quality: Int) throws(RenderError) -> [UInt8] {
    let area = area()
    let profile = ColorProfile.file(for: colorSpace)
    let file = profile.withUnsafeBufferPointer {
      codec_write_jpeg(
        area.pixels, area.stride, Int32(area.width), Int32(area.height), Int32(quality),
        CodecBytes(start: $0.baseAddress, count: $0.count))
    }
    guard file.count > 0 else { throw RenderError(.system, "libjpeg could not encode the picture") }
    defer { free(UnsafeMutablePointer(mutating: file.start)) }
    return Array(UnsafeBufferPointer(start: file.start, count: file.count))
  }
}
