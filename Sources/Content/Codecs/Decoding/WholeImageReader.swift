import CPixels
import Pixels
import ViewTree
import WorkerThreads

/// Adapts a codec that can only decode a whole image at once.
final class WholeImageReader: ImageReader {
  /// Fills a transparent bitmap of the header's size with straight pixels, and tells whether the
  /// file is animated.
  typealias Decode = (Bitmap) throws(RenderError) -> Bool

  let header: ImageHeader
  private(set) var isAnimated = false
  private let decode: Decode
  private lazy var toneMap = header.coding.flatMap(ToneMap.init)
  private var whole: Bitmap?
  private var unread = PixelRect.zero

  init(header: ImageHeader, decode: @escaping Decode) {
    self.header = header
    self.decode = decode
  }

  func start(_ area: PixelRect, halvings: Int, workers: Workers) throws(RenderError) {
    let bitmap = try Bitmap(header.bounds, budget: workers.budget)
    // libwebp holds a lossless picture once more while it decodes.
    let scratch = try workers.budget.lease(4 * header.bounds.area)
    defer { withExtendedLifetime(scratch) {} }
    isAnimated = try decode(bitmap)
    whole = bitmap
    unread = area
  }

  func read(into rows: Bitmap, _ part: PixelRect) {
    guard let whole else { return }
    for row in part.bands(ofHeight: 1) {
      let source = UnsafeBufferPointer(
        start: whole.row(unread.minY) + unread.minX, count: part.width)
      if let toneMap {
        toneMap.apply(to: Array(source), isWide: false, into: rows.area(row))
      } else {
        _ = UnsafeMutableBufferPointer(start: rows.area(row).pixels, count: part.width).update(
          fromContentsOf: source)
      }
      unread.minY += 1
    }
  }

  func finish() { whole = nil }
}
