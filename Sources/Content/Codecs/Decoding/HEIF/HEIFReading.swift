import CCodecs
import FileAccess
import Pixels
import ViewTree

/// Opens a HEIC or AVIF file.
func heifReader(_ file: FileBytes) throws(RenderError) -> any ImageReader {
  let format = "HEIC or AVIF"
  // libheif says best what is wrong with a container that cannot be read.
  guard let container = try? HEIFContainer(file) else {
    return try ShimReader(file, format: format, open: codec_open_heif)
  }
  let whole = try ShimReader(container.simplified(), format: format, open: codec_open_heif)
  whole.header.isPremultiplied = container.isPremultiplied && whole.header.hasAlpha
  // An ICC profile wins, unless the pixels are HDR, which one cannot describe.
  if let coding = container.colorCoding, whole.header.profile.isEmpty || coding.isHDR {
    whole.header.coding = coding
  }
  guard let grid = TileGrid(container) else { return whole }
  let tiles = try ShimReader(container.withLooseTiles(), format: format, open: codec_open_heif)
  return TiledReader(grid, tiles: tiles, header: whole.header)
}

/// How a very large picture is cut into tiles.
private struct TileGrid {
  let bounds: PixelRect
  let tile: PixelRect
  let items: [Int]
  let orientation: Orientation

  /// Up to here, libheif may hold all of a picture at once.
  private static let mostPixelsWhole: Double = 60_000_000

  var columns: Int { (bounds.width - 1) / tile.width + 1 }

  /// Nil for a picture that is decoded whole.
  init?(_ container: HEIFContainer) {
    let properties = container.properties(of: container.primary)
    guard let bounds = container.bounds(of: container.primary), bounds.area > Self.mostPixelsWhole,
      let tile = container.tiles.first.flatMap(container.bounds), !tile.isEmpty,
      !container.hasAlpha,
      properties["clap"] == nil
    else { return nil }
    self.bounds = bounds
    self.tile = tile
    items = container.tiles
    orientation = properties.reduce(.upright) { orientation, box in
      let value = Int(box.content.bytes.first ?? 0)
      return switch box.type {
      case "irot": orientation.turned(quartersAnticlockwise: value & 3)
      case "imir": orientation.mirrored(leftToRight: value & 1 == 1)
      default: orientation
      }
    }
    let rows = (bounds.height - 1) / tile.height + 1
    guard Double(rows) * Double(columns) == Double(items.count) else { return nil }
  }
}

/// Decodes only the tiles that show, and holds one row of them at a time.
private final class TiledReader: ImageReader {
  let header: ImageHeader
  var isAnimated: Bool { false }
  private let grid: TileGrid
  private let tiles: ShimReader
  private var unread = PixelRect.zero
  private var strip: Bitmap?
  private var budget: MemoryBudget?

  init(_ grid: TileGrid, tiles: ShimReader, header whole: ImageHeader) {
    self.grid = grid
    self.tiles = tiles
    tiles.header = whole
    var header = whole
    header.bounds = grid.bounds
    header.orientation = grid.orientation
    header.isStreamedPhoto = true
    self.header = header
  }

  func start(_ area: PixelRect, halvings: Int, budget: MemoryBudget?) {
    unread = area
    self.budget = budget
  }

  func read(into rows: Bitmap, _ part: PixelRect) throws(RenderError) {
    for y in part.minY..<part.maxY {
      let source = try strip(holding: unread.minY)
      rows.row(y).update(from: source.row(unread.minY), count: part.width)
      unread.minY += 1
    }
  }

  func finish() { strip = nil }

  private func strip(holding y: Int) throws(RenderError) -> Bitmap {
    if let strip, y < strip.bounds.maxY { return strip }
    strip = nil
    let row = y / grid.tile.height
    var area = unread
    area.maxY = min(unread.maxY, (row + 1) * grid.tile.height)
    let bitmap = try Bitmap(area, budget: budget)
    for column in area.minX / grid.tile.width...(area.maxX - 1) / grid.tile.width {
      let place = grid.tile.offset(x: column * grid.tile.width, y: row * grid.tile.height)
      let shown = place.intersection(area)
      try tiles.select(item: grid.items[row * grid.columns + column], ofSize: grid.tile)
      try tiles.start(shown.offset(x: -place.minX, y: -place.minY), halvings: 0, budget: budget)
      try tiles.read(into: bitmap, shown)
    }
    strip = bitmap
    return bitmap
  }
}
