import CPixels
import Glibc
import ViewTree
import WorkerThreads

/// A change from an image's own colours to the picture's.
package protocol PixelConversion: Sendable {
  /// Takes and gives premultiplied pixels.
  func apply(to area: PixelArea, isOpaque: Bool)
}

/// A decoded image, or the part of one that a scene shows, with the reduced copies that were asked
/// for so far.
package final class Texture: Sendable {
  /// The whole image, upright, in its own pixels.
  package let size: Size
  /// How it falls short of its file. Each goes on from "the image NAME".
  package let warnings: [String]
  /// The map from the upright image to the bitmap, which is stored as the file has it, and may be
  /// cropped and reduced.
  let toBitmap: Affine
  let bitmap: Bitmap
  /// `pendingConversion` is set if the bitmap is still in the file's own colours.
  let pendingConversion: (any PixelConversion)?
  private let levels = Locked<[SIMD2<Int>: Bitmap]>([:])

  /// `size` is the whole image's, and `toBitmap` leads from there to `bitmap`.
  package init(
    _ bitmap: Bitmap, size: Size, toBitmap: Affine, warnings: [String],
    pendingConversion: (any PixelConversion)?
  ) {
    self.pendingConversion = pendingConversion
    self.bitmap = bitmap
    self.size = size
    self.toBitmap = toBitmap
    self.warnings = warnings
  }

  /// All of a bitmap that lies at the origin.
  package convenience init(_ bitmap: Bitmap) {
    self.init(
      bitmap, size: bitmap.bounds.rect.size, toBitmap: .identity, warnings: [],
      pendingConversion: nil)
  }

  /// The whole image as it shows, in a bitmap of its own size.
  package func upright() throws(RenderError) -> Bitmap {
    let frame = Rect(size: size)
    let canvas = Canvas(try Bitmap(PixelRect(covering: frame), budget: nil))
    try canvas.draw(self, in: frame, edges: frame, by: .identity, style: ImageStyle())
    return canvas.bitmap
  }

  /// The bytes of the bitmap and of its reduced copies.
  package var byteCount: Int { bitmap.byteCount / 3 * 4 }

  /// How often an axis is halved before it is drawn at a scale, leaving a reduction of less than 2
  /// to the filter.
  package static func halvings(forScale scale: Double) -> Int {
    Int(saturating: 1e-6 - log2(scale)).clamped(to: 0...24)
  }

  /// The part of an area that the bitmap has, or else the nearest of its pixels.
  func pixels(nearest area: PixelRect) -> PixelRect {
    let all = bitmap.bounds
    let minX = area.minX.clamped(to: all.minX...all.maxX - 1)
    let minY = area.minY.clamped(to: all.minY...all.maxY - 1)
    return PixelRect(
      minX: minX, minY: minY, maxX: area.maxX.clamped(to: minX + 1...all.maxX),
      maxY: area.maxY.clamped(to: minY + 1...all.maxY))
  }

  /// The pixels of a reduced copy that hold nothing from outside a part of the image, if there are
  /// any.
  func pixels(within part: Rect, x: Int, y: Int) -> PixelRect {
    let own = pixels(nearest: PixelRect(covering: toBitmap.apply(to: part)))
    var kept = own.halved(x: x, y: y)
    let spanned = kept.doubled(x: x, y: y).intersection(bitmap.bounds)
    if spanned.minX < own.minX, kept.width > 1 { kept.minX += 1 }
    if spanned.maxX > own.maxX, kept.width > 1 { kept.maxX -= 1 }
    if spanned.minY < own.minY, kept.height > 1 { kept.minY += 1 }
    if spanned.maxY > own.maxY, kept.height > 1 { kept.maxY -= 1 }
    return kept
  }

  /// What has yet to be done to its colours for a canvas.
  func conversion(to space: Color.Space) -> (any PixelConversion)? {
    pendingConversion ?? (bitmap.colorSpace == space ? nil : Recoloring([.space(space)]))
  }

  func level(x: Int, y: Int) throws(RenderError) -> Bitmap {
    if x == 0 && y == 0 { return bitmap }
    let larger = try level(x: x - (x >= y ? 1 : 0), y: y - (y >= x ? 1 : 0))
    return try levels.withLock { levels throws(RenderError) in
      if let known = levels[SIMD2(x, y)] { return known }
      let level = try larger.halved(across: x >= y, down: y >= x, budget: nil)
      levels[SIMD2(x, y)] = level
      return level
    }
  }
}
