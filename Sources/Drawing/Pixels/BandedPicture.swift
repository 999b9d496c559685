import Budgeting
import ViewTree

/// A picture that is yet to be painted. An encoder that takes it band by band finds each in the
/// processor's cache, and never holds them all.
package struct BandedPicture: Sendable {
  /// The pixels that it has.
  package let bounds: PixelRect
  /// What its values mean.
  package let colorSpace: Color.Space
  /// The rows that are painted together, from the top down. If there is just one band, the picture
  /// cannot be painted in parts.
  package let bands: [PixelRect]
  private let paint: @Sendable (Bitmap, Budget) throws -> Void

  /// `paint` is given a transparent bitmap of some rows, or of them all.
  package init(
    bounds: PixelRect, colorSpace: Color.Space, bands: [PixelRect],
    paint: @escaping @Sendable (Bitmap, Budget) throws -> Void
  ) {
    self.bounds = bounds
    self.colorSpace = colorSpace
    self.bands = bands
    self.paint = paint
  }

  /// Paints some rows on this thread, or without them the whole picture on all threads.
  package func painted(_ rows: PixelRect? = nil, budget: Budget) throws -> Bitmap {
    let bitmap = try Bitmap(rows ?? bounds, colorSpace: colorSpace, budget: nil)
    try paint(bitmap, budget)
    return bitmap
  }
}
