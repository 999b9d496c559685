import Pixels
import ViewTree

/// How a picture is cut into tiles of one size, as phones store their photos.
struct TileGrid: Sendable {
  /// The size before any turn or mirror.
  let bounds: PixelRect
  let tile: PixelRect
  let orientation: Orientation
  private let items: [Int]

  /// Gives nil for a picture that has to be decoded whole.
  init?(_ container: HEIFContainer) {
    let properties = container.properties(of: container.primary)
    items = container.tiles
    guard let bounds = container.bounds(of: container.primary), !bounds.isEmpty,
      let tile = items.first.flatMap(container.bounds), !tile.isEmpty, properties["clap"] == nil
    else { return nil }
    self.bounds = bounds
    self.tile = tile
    orientation = properties.reduce(.upright) { orientation, box in
      var fields = box.content
      let value = (try? fields.unsigned(1)) ?? 0
      return switch box.type {
      case "irot": orientation.turned(quartersAnticlockwise: value & 3)
      case "imir": orientation.mirrored(leftToRight: value & 1 == 1)
      default: orientation
      }
    }
    let rows = (bounds.height - 1) / tile.height + 1
    guard Double(rows) * Double(columns) == Double(items.count) else { return nil }
  }

  /// The tiles that touch an area of stored pixels, each with its place.
  func tiles(touching area: PixelRect) -> [(item: Int, place: PixelRect)] {
    (area.minY / tile.height...(area.maxY - 1) / tile.height).flatMap { row in
      (area.minX / tile.width...(area.maxX - 1) / tile.width).map { column in
        (items[row * columns + column], tile.offset(x: column * tile.width, y: row * tile.height))
      }
    }
  }

  private var columns: Int { (bounds.width - 1) / tile.width + 1 }
}
