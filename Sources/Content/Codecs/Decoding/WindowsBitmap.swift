import CCodecs
import FileAccess
import Pixels
import ViewTree

/// The header of a BMP file's picture, or of an icon's. GdkPixbuf tells a size only as it decodes,
/// and takes a file that is cut off for whole, so both are checked here.
private struct BitmapHeader {
  let bounds: PixelRect
  let hasAlpha: Bool
  /// The bytes of the header with its palette, and of the pixels.
  let ownBytes, pixelBytes: Int
  let profile: [UInt8]

  /// An icon states twice its height, for its picture and a mask.
  init(_ start: ByteReader, isIcon: Bool) throws {
    func field(_ offset: Int, _ count: Int = 4) throws -> Int {
      try start.littleEndian(count, at: offset)
    }
    let size = try field(0)
    let isOld = size == 12
    let height = try isOld ? field(6, 2) : abs(Int(Int32(truncatingIfNeeded: field(8))))
    bounds = PixelRect(width: try field(4, isOld ? 2 : 4), height: isIcon ? height / 2 : height)
    let bits = try field(isOld ? 10 : 14, 2)
    let isRunLength = try !isOld && (1...2).contains(field(16))
    hasAlpha = isIcon || isRunLength || bits == 16 || bits == 32

    let colors = try bits > 8 ? 0 : isOld || field(32) == 0 ? 1 << bits : field(32)
    ownBytes = size + 4 * colors
    let planes = isIcon && bits < 32 ? [bits, 1] : [bits]
    let rowBytes = planes.reduce(0) { [bounds] in $0 + (bounds.width * $1 + 31) / 32 * 4 }
    pixelBytes =
      try isRunLength ? field(20) : Int(saturating: Double(rowBytes) * Double(bounds.height))

    let hasProfile = try size >= 124 && field(56) == 0x4D42_4544
    var rest = try start.advanced(by: hasProfile ? field(112) : 0)
    profile = try rest.take(hasProfile ? field(116) : 0).bytes
  }

  func reader(of file: FileBytes, format: String) -> WholeImageReader {
    WholeImageReader(header: ImageHeader(bounds: bounds, hasAlpha: hasAlpha, profile: profile)) {
      bitmap throws(RenderError) in
      var message = CodecMessage()
      let area = bitmap.area()
      let isDecoded = codec_decode_pixbuf(
        file.forCodec, format.lowercased(), area.pixels, area.stride, area.width, area.height,
        &message)
      guard isDecoded else { throw .broken(format, message.string) }
      return false
    }
  }
}

func bmpReader(_ file: FileBytes) throws(RenderError) -> any ImageReader {
  let whole = ByteReader(file)
  guard let header = try? BitmapHeader(whole.advanced(by: 14), isIcon: false),
    (try? whole.advanced(by: whole.littleEndian(4, at: 10)).advanced(by: header.pixelBytes)) != nil
  else { throw .broken("BMP", "the file is cut off") }
  return header.reader(of: file, format: "BMP")
}

/// Opens the largest picture of an ICO file, which is a PNG or a bitmap.
func iconReader(_ file: FileBytes) throws(RenderError) -> any ImageReader {
  let cutOff = RenderError.broken("ICO", "the file is cut off")
  guard let (entry, picture) = try? largestIcon(in: ByteReader(file)) else { throw cutOff }
  let bytes = picture.bytes
  if bytes.starts(with: [UInt8].pngSignature) { return try pngReader(FileBytes(bytes)) }
  guard let header = try? BitmapHeader(picture, isIcon: true),
    header.pixelBytes <= bytes.count - header.ownBytes
  else { throw cutOff }
  // GdkPixbuf would choose for itself among several.
  let alone = [0, 0, 1, 0, 1, 0] + entry.bytes.prefix(12) + [22, 0, 0, 0] + bytes
  return header.reader(of: FileBytes(alone), format: "ICO")
}

private func largestIcon(in file: ByteReader) throws -> (entry: ByteReader, picture: ByteReader)? {
  var list = try file.advanced(by: 6)
  let entries = try (0..<file.littleEndian(2, at: 4)).map { _ in try list.take(16) }
  func rank(_ entry: ByteReader) -> (width: Int, bits: UInt8) {
    let fields = entry.bytes
    return (fields[0] == 0 ? 256 : Int(fields[0]), fields[6])
  }
  guard let entry = entries.max(by: { rank($0) < rank($1) }) else { return nil }
  var rest = try file.advanced(by: entry.littleEndian(4, at: 12))
  return (entry, try rest.take(entry.littleEndian(4, at: 8)))
}

extension ByteReader {
  fileprivate func littleEndian(_ count: Int, at offset: Int) throws -> Int {
    var field = try advanced(by: offset)
    return try field.take(count).bytes.reversed().reduce(0) { $0 << 8 | Int($1) }
  }
}
