import CCodecs
import FileAccess
import Pixels
import ViewTree

/// Opens a HEIC or AVIF file.
func heifReader(_ file: FileBytes) throws(RenderError) -> any ImageReader {
  // libheif says best what is wrong with a container that cannot be read.
  guard let container = try? HEIFContainer(file) else { return try ShimReader(heif: file) }
  let whole = try ShimReader(heif: container.simplified())
  whole.admit(container)
  whole.header.isPremultiplied = container.isPremultiplied && whole.header.hasAlpha
  // An ICC profile wins, unless the pixels are HDR, which one cannot describe.
  if let coding = container.colorCoding, whole.header.profile.isEmpty || coding.isHDR {
    whole.header.coding = coding
  }
  guard let grid = TileGrid(container), !whole.header.hasAlpha else { return whole }
  return TiledReader(grid, of: container, header: whole.header)
}

extension ShimReader {
  convenience init(heif file: FileBytes) throws(RenderError) {
    try self.init(file, format: "HEIC or AVIF", open: codec_open_heif)
  }

  convenience init(avifSequence file: FileBytes) throws(RenderError) {
    try self.init(file, format: "AVIF") { bytes in
      let reader = codec_open_avif_sequence(bytes)
      reader?.pointee.plays = (try? Self.plays(ofSequence: file)) ?? 0
      return reader
    }
  }

  /// A track repeats if its list of edits says so, until its own duration is over. Debian 12's
  /// libavif does not tell.
  private static func plays(ofSequence file: FileBytes) throws -> Int {
    func inside(_ box: MediaBox?) -> [MediaBox] { box.map { MediaBox.all(in: $0.content) } ?? [] }
    let track = inside(inside(MediaBox.all(in: ByteReader(file))["moov"])["trak"])
    guard let edits = try inside(track["edts"])["elst"]?.opened(),
      let head = try track["tkhd"]?.opened()
    else { return 0 }
    guard edits.flags & 1 == 1 else { return 1 }
    var (edit, duration) = try (
      edits.fields.advanced(by: 4), head.fields.advanced(by: head.version == 0 ? 16 : 24)
    )
    let once = try edit.unsigned(edits.version == 0 ? 4 : 8)
    let all = try duration.signed(head.version == 0 ? 4 : 8)
    return once > 0 && all > 0 ? (all - 1) / once + 1 : 0
  }
}
