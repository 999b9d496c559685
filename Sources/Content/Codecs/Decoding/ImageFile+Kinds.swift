import CCodecs
import FileAccess
import ViewTree

extension ImageFile {
  /// The formats, as the first bytes of a file tell them.
  enum Kind {
    case jpeg, png, avifSequence, heif, webP, gif, jpegXL, tiff, bmp, icon

    init?(of file: FileBytes) {
      func has(_ signature: some Sequence<UInt8>, at offset: Int = 0) -> Bool {
        file.buffer.dropFirst(offset).starts(with: signature)
      }
      let matches: [(Kind, Bool)] = [
        (.jpeg, has([0xFF, 0xD8, 0xFF])), (.png, has([0x89] + "PNG".utf8)),
        (.avifSequence, has("ftypavis".utf8, at: 4)), (.heif, has("ftyp".utf8, at: 4)),
        (.webP, has("RIFF".utf8) && has("WEBP".utf8, at: 8)), (.gif, has("GIF8".utf8)),
        (.jpegXL, has([0xFF, 0x0A]) || has("JXL \r\n".utf8, at: 4)),
        (.tiff, ["II*\0", "MM\0*", "II+\0", "MM\0+"].contains { has($0.utf8) }),
        (.bmp, has("BM".utf8) && has([0, 0, 0], at: 15)), (.icon, has([0, 0, 1, 0])),
      ]
      guard let match = matches.first(where: \.1) else { return nil }
      self = match.0
    }
  }

  /// The error for a file of no known format.
  package static let unsupported = RenderError(
    .asset,
    "unsupported format: expected JPEG, PNG, WebP, HEIC, AVIF, GIF, JPEG XL, TIFF, BMP, ICO, SVG or PDF"
  )

  /// Whether a file starts as an image of pixels does.
  package static func recognizes(_ file: FileBytes) -> Bool { Kind(of: file) != nil }

  static func open(_ file: FileBytes) throws(RenderError) -> any ImageReader {
    switch Kind(of: file) {
    case .jpeg: return try ShimReader(file, format: "JPEG", open: codec_open_jpeg)
    case .png: return try pngReader(file)
    case .avifSequence: return try ShimReader(avifSequence: file)
    case .heif: return try heifReader(file)
    case .webP: return try WholeImageReader.webP(file)
    case .gif: return try WholeImageReader.gif(file)
    case .jpegXL: return try ShimReader(jpegXL: file)
    case .tiff: return try ShimReader(file, format: "TIFF", open: codec_open_tiff)
    case .bmp: return try bmpReader(file)
    case .icon: return try iconReader(file)
    case nil:
      try file.refuseLFSPointer()
      throw file.buffer.isEmpty ? RenderError(.asset, "the file is empty") : unsupported
    }
  }
}

extension ShimReader {
  convenience init(jpegXL file: FileBytes) throws(RenderError) {
    try self.init(file, format: "JPEG XL", open: codec_open_jxl)
  }
}
