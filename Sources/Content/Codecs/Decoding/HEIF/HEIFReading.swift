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
  return TiledReader(grid, of: container, header: whole.header, isAnimated: whole.isAnimated)
}

extension ShimReader {
  convenience init(heif file: FileBytes) throws(RenderError) {
    try self.init(file, format: "HEIC or AVIF", open: codec_open_heif)
  }
}
