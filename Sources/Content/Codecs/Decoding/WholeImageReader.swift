import CPixels
import Pixels
import ViewTree

/// Adapts a codec that can only decode a whole image at once.
final class WholeImageReader: ImageReader {
  /// Fills a transparent bitmap of the header's size with straight pixels, and tells whether the
  /// file is animated.
  typealias Decode = (Bitmap) throws(RenderError) -> Bool

  let header: ImageHeader
  private(set) var isAnimated = false
  private let decode: Decode
  private var whole: Bitmap?
  private var unread = PixelRect.zero

  init(header: ImageHeader, decode: @escaping Decode) {
    self.header = header
    self.decode = decode
  }

  func start(_ area: PixelRect, halvings: Int, budget: MemoryBudget?) throws(RenderError) {
    let bitmap = try Bitmap(header.bounds, budget: budget)
    isAnimated = try decode(bitmap)
    whole = bitmap
    unread = area
  }

  func read(into rows: PixelArea) {
    guard let whole else { return }
    for y in 0..<rows.height {
      (rows.pixels + y * rows.stride).update(
        from: whole.row(unread.minY + y) + unread.minX, count: rows.width)
    }
    unread.minY += rows.height
  }

  func finish() { whole = nil }
}
