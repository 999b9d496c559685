import Codecs
import FileAccess
import Pixels
import ViewTree
import WorkerThreads

/// The drawing that an emoji's bitmap was made from, for where the bitmap would be too small.
package final class EmojiArt: Sendable {
  private let path: String
  /// The pictures by their side in pixels. One is nil where there is no such drawing.
  private let rasters = Locked<[Int: (texture: Texture, lease: MemoryBudget.Lease)?]>([:])

  /// The height of the font's bitmaps. They are 4 pixels wider on each side.
  private static let bitmapSide = 128
  private static let largestSide = 4096

  /// Gives nil if the drawings are not installed.
  init?(_ emoji: some Sequence<Unicode.Scalar>) {
    guard let folder = PinnedFonts.emojiArt.pinnedFolder else { return nil }
    let codes = emoji.filter { $0 != "\u{FE0F}" }.map { String($0.value, radix: 16) }
    let padded = codes.map { String(repeating: "0", count: max(0, 4 - $0.count)) + $0 }
    path = "\(folder)/emoji_u\(padded.joined(separator: "_")).svg"
  }

  /// The square that it fills, given the frame of the bitmap.
  package static func square(in frame: Rect) -> Rect {
    Rect(
      x: frame.center.x - frame.height / 2, y: frame.minY, width: frame.height, height: frame.height
    )
  }

  /// A picture with at least as many pixels as are shown. Nil where the bitmap will do.
  package func texture(forSide shown: Double, budget: Budget) throws(RenderError) -> Texture? {
    var side = Self.bitmapSide
    while Double(side) < shown, side < Self.largestSide { side *= 2 }
    guard side > Self.bitmapSide else { return nil }
    return try rasters.withLock { rasters throws(RenderError) in
      if let known = rasters[side] { return known?.texture }
      let raster = try draw(side: side, budget: budget)
      rasters[side] = .some(raster)
      return raster?.texture
    }
  }

  private func draw(side: Int, budget: Budget) throws(RenderError) -> (
    texture: Texture, lease: MemoryBudget.Lease
  )? {
    guard let file = try? OpenFile(path).read(limit: 1 << 24), let drawing = try? SVGDocument(file)
    else { return nil }
    let bounds = PixelRect(width: side, height: side)
    try budget.spend(2e6 + 200 * Double(file.buffer.count) + 20 * bounds.area, on: .painting)
    let lease = try budget.lease(6 * bounds.area)
    let bitmap = try Bitmap(bounds, budget: nil)
    let box = ContentMode.scaleAspectFit.place(drawing.size, in: bounds.rect.size)
    try drawing.draw(on: bitmap, by: Affine(from: Rect(size: drawing.size), to: box))
    return (Texture(bitmap), lease)
  }
}
