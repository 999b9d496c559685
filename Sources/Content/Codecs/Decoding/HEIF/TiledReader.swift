import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// Decodes only the tiles that show, in parallel, and holds at most one row of them. Its rows are
/// upright.
final class TiledReader: ImageReader {
  /// Below so many pixels, loading libavcodec takes longer than it saves.
  private static let leastLargeJob = 4_000_000

  let header: ImageHeader
  let isAnimated = false
  private let grid: TileGrid
  private let container: HEIFContainer
  private let toStored: Affine
  private var decoder: TileDecoder?
  private var workers = Workers(count: 1)
  private var unread = PixelRect.zero
  private var strip: Bitmap?

  init(_ grid: TileGrid, of container: HEIFContainer, header whole: ImageHeader) {
    self.grid = grid
    self.container = container
    toStored = grid.orientation.toStored(grid.bounds.rect.size)
    var header = whole
    header.bounds = PixelRect(
      covering: Rect(size: grid.orientation.uprightSize(of: grid.bounds.rect.size)))
    header.isStreamedPhoto = true
    self.header = header
  }

  func start(_ area: PixelRect, halvings: Int, workers: Workers) {
    unread = area
    self.workers = workers
    decoder = TileDecoder(
      file: container.withLooseTiles(), header: header, size: grid.tile,
      isLargeJob: area.width * area.height >= Self.leastLargeJob)
  }

  func read(into rows: Bitmap, _ part: PixelRect) throws(RenderError) {
    for y in part.minY..<part.maxY {
      if unread.minY >= strip?.bounds.maxY ?? 0 {
        strip = nil
        strip = try nextStrip()
      }
      if let strip { rows.row(y).update(from: strip.row(unread.minY), count: part.width) }
      unread.minY += 1
    }
  }

  /// Where the tiles lie on the sink's grid, each is reduced as it arrives, and none waits for
  /// another.
  func read(_ area: PixelRect, into sink: PixelSink) throws(RenderError) {
    let origin = Point(x: Double(unread.minX), y: Double(unread.minY))
    let tiles = tiles(touching: unread).map {
      ($0, $0.upright.intersection(unread).offset(x: -unread.minX, y: -unread.minY))
    }
    guard let decoder, tiles.allSatisfy({ sink.isOnGrid($1.minX) && sink.isOnGrid($1.minY) }) else {
      return try sink.fill(area, by: read)
    }
    try workers.map(tiles) { tile, place in
      let pixels = try decoder.decode(tile.item, budget: sink.budget)
      let toTile = Affine(translation: origin).then(tile.fromUpright)
      try sink.fill(place) { rows, strip in rows.copy(strip, from: pixels, by: toTile) }
    }
  }

  func finish() { strip = nil }

  private func nextStrip() throws(RenderError) -> Bitmap? {
    guard let decoder else { return nil }
    var firstRow = unread
    firstRow.maxY = unread.minY + 1
    let tiles = tiles(touching: firstRow)
    let area = tiles.reduce(.zero) { $1.upright.union($0) }.intersection(unread)
    let budget = workers.budget
    let bitmap = try Bitmap(area, budget: budget)
    try workers.map(tiles) { tile in
      let pixels = try decoder.decode(tile.item, budget: budget)
      bitmap.copy(tile.upright.intersection(area), from: pixels, by: tile.fromUpright)
    }
    return bitmap
  }

  private func tiles(touching area: PixelRect) -> [(
    item: Int, upright: PixelRect, fromUpright: Affine
  )] {
    guard let toUpright = toStored.inverse else { return [] }
    return grid.tiles(touching: PixelRect(covering: toStored.apply(to: area.rect))).map {
      item, place in
      (
        item, PixelRect(covering: toUpright.apply(to: place.rect)),
        toStored.translated(by: -place.rect.origin)
      )
    }
  }
}

extension Bitmap {
  /// Fills an area from a bitmap that lies turned or mirrored. `map` leads to its pixels.
  fileprivate func copy(_ area: PixelRect, from source: Bitmap, by map: Affine) {
    let from = source.area()
    let step = Int(map.a) + Int(map.b) * from.stride
    for y in area.minY..<area.maxY {
      let first = map.apply(to: Point(x: Double(area.minX) + 0.5, y: Double(y) + 0.5))
      let start = from.pixels + Int(first.y) * from.stride + Int(first.x)
      let target = row(y) + (area.minX - bounds.minX)
      for x in 0..<area.width { target[x] = start[x * step] }
    }
  }
}
