import ViewTree
import WorkerThreads

/// A picture that may be yet to be painted. An encoder that takes it band by band finds each in the
/// processor's cache, and never holds them all.
package final class BandedPicture: Sendable {
  package let bounds: PixelRect
  package let colorSpace: Color.Space
  /// The rows that are painted together, from the top down. If there is just one band, the picture
  /// cannot be painted in parts.
  package let bands: [PixelRect]
  private let paint: @Sendable (Bitmap, Budget) throws -> Void
  private let painted = Locked<Bitmap?>(nil)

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

  package convenience init(_ bitmap: Bitmap) {
    self.init(bounds: bitmap.bounds, colorSpace: bitmap.colorSpace, bands: [bitmap.bounds]) {
      _, _ in
    }
    painted.withLock { $0 = bitmap }
  }

  /// Paints it on all threads, once.
  package func whole(budget: Budget) throws -> Bitmap {
    try painted.withLock { known in
      let bitmap = try known ?? paint(bounds, budget: budget)
      known = bitmap
      return bitmap
    }
  }

  /// Some rows, which are painted on this thread unless the whole picture has been.
  package func rows(_ area: PixelRect, budget: Budget) throws -> Bitmap {
    try painted.withLock { $0 }?.covering(area, budget: nil) ?? paint(area, budget: budget)
  }

  private func paint(_ area: PixelRect, budget: Budget) throws -> Bitmap {
    let bitmap = try Bitmap(area, colorSpace: colorSpace, budget: nil)
    try paint(bitmap, budget)
    return bitmap
  }
}
