import FileAccess
import Pixels
import ViewTree

/// What a PNG file says of its picture.
struct PNGHeader: Sendable {
  let bounds: PixelRect
  let colorSpace: Color.Space
  let hasAlpha: Bool

  /// All that comes before the pixels.
  func bytes() throws(RenderError) -> [UInt8] {
    var bytes = [UInt8].pngSignature
    let size = [bounds.width, bounds.height].map { $0.bigEndianBytes(4) }
    bytes.appendPNGChunk("IHDR", size + [[8, hasAlpha ? 6 : 2, 0, 0, 0]])
    if colorSpace == .sRGB {
      bytes.appendPNGChunk("sRGB", [[0]])
    } else {
      // Older readers know only the profile.
      let profile = try tightZlibStream(of: ColorProfile.file(for: colorSpace))
      bytes.appendPNGChunk("cICP", [ColorCoding(colorSpace).cicp])
      bytes.appendPNGChunk("iCCP", [Array("Display P3\0\0".utf8), profile])
    }
    return bytes
  }

  /// The whole file, given the parts of its zlib stream.
  func file(stream: [[UInt8]]) throws(RenderError) -> [UInt8] {
    var file = try bytes()
    file.reserveCapacity(stream.reduce(file.count + 24) { $0 + $1.count })
    file.appendPNGChunk("IDAT", stream)
    file.appendPNGChunk("IEND", [])
    return file
  }
}
