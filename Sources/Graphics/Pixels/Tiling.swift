import Budgeting
import ViewTree

/// A part of an image that repeats in both directions, reduced to about the size that it is shown
/// at.
struct Tiling {
  private var tile: Bitmap
  /// The map from the view's points to the pixels of the first tile.
  private var toTile: Affine
  private let original: Texture
  private let budget: Budget

  /// `part` is in the image's pixels, and `first` is where it lies in the view.
  init(of texture: Texture, part: Rect, at first: Rect, by map: Affine, budget: Budget)
    throws(RenderError)
  {
    original = texture
    self.budget = budget
    let stored = texture.toBitmap.apply(to: part)
    let pixels = texture.pixels(nearest: PixelRect(inside: stored.outset(by: 0.49)))
    try budget.spend(2 * pixels.area, on: .painting)
    tile = try texture.bitmap.covering(pixels, budget: budget)
    toTile = Affine(from: first, to: part).then(texture.toBitmap).then(
      Affine(from: stored, to: Rect(size: pixels.rect.size)))
    while let stretch = toTile.inverse?.then(map).stretch {
      let size = tile.bounds.rect.size
      let across = stretch.width <= 0.5 && size.width > 1
      let down = stretch.height <= 0.5 && size.height > 1
      guard across || down else { break }
      tile = try tile.halved(across: across, down: down, budget: budget)
      toTile = toTile.then(Affine(from: Rect(size: size), to: Rect(size: tile.bounds.rect.size)))
    }
  }

  /// The tiles that cover a rectangle of the view, as one texture, and where that lies.
  func texture(covering rect: Rect) throws(RenderError) -> (Texture, frame: Rect)? {
    var area = PixelRect(covering: toTile.apply(to: rect))
    let width = tile.bounds.width
    let height = tile.bounds.height
    // An even tile needs no copies, however small it is shown.
    if width == 1 { area.maxX = area.minX + 1 }
    if height == 1 { area.maxY = area.minY + 1 }
    guard !area.isEmpty, let frame = toTile.inverse?.apply(to: area.rect) else { return nil }
    let tiled = try Bitmap(
      PixelRect(width: area.width, height: area.height), colorSpace: tile.colorSpace, budget: budget
    )
    try budget.spend(4 * area.area, on: .painting)
    let columns = (area.minX..<area.maxX).map { ($0 % width + width) % width }
    for y in 0..<area.height {
      let from = tile.row(tile.bounds.minY + ((area.minY + y) % height + height) % height)
      let to = tiled.row(y)
      for x in columns.indices { to[x] = from[columns[x]] }
    }
    let toBitmap = Affine(translation: frame.origin).then(toTile).translated(by: -area.rect.origin)
    let texture = Texture(
      tiled, size: frame.size, toBitmap: toBitmap, warnings: [],
      pendingConversion: original.pendingConversion)
    return (texture, frame)
  }
}
