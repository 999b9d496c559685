import Budgeting
import CPixels
import Pixels
import ViewTree

/// Takes an image's pixels as they are decoded, and reduces them into a bitmap. Threads may fill
/// different areas at once.
struct PixelSink: Sendable {
  let bitmap: Bitmap
  let header: ImageHeader
  /// How often what arrives is still to be halved.
  let halvings: Int
  let budget: Budget

  /// Whether an area may start at a column or a row.
  func isOnGrid(_ edge: Int) -> Bool { edge.isMultiple(of: 1 << halvings) }

  /// `read` is asked for the area strip by strip, from the top.
  func fill(_ area: PixelRect, by read: (Bitmap, PixelRect) throws(RenderError) -> Void)
    throws(RenderError)
  {
    for strip in area.bands(ofHeight: 64) {
      try budget.checkDeadline()
      var rows = halvings == 0 ? bitmap : try Bitmap(strip, budget: budget)
      try read(rows, strip)
      // Unpremultiplying also brings a colour that is above its alpha back into range.
      if header.isPremultiplied { pixels_unpremultiply(rows.area(strip)) }
      if header.hasAlpha { pixels_premultiply(rows.area(strip)) }
      guard halvings > 0 else { continue }
      for _ in 0..<halvings { rows = try rows.halved(across: true, down: true, budget: budget) }
      bitmap.copy(rows.bounds, from: rows)
    }
  }
}
