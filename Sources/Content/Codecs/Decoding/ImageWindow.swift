import Pixels
import ViewTree

/// The part of an image to decode, and how. Equal windows give equal pixels.
package struct ImageWindow: Hashable, Sendable {
  /// The area is in stored pixels, before halving, or in the pixels of `grid`.
  package let area: PixelRect
  /// How often the image is halved as it is decoded.
  let halvings: Int
  /// The map from a vector image's own units to the pixels that it is drawn in.
  package let grid: Affine?
  /// The picture's, which an image with colours of its own is converted to.
  package var colorSpace = Color.Space.sRGB
  /// Whether colours are left to be converted as they are drawn, because far fewer pixels are drawn
  /// than decoded.
  let convertsLate: Bool

  package init(area: PixelRect, halvings: Int = 0, grid: Affine? = nil, convertsLate: Bool = false)
  {
    self.area = area
    self.halvings = halvings
    self.grid = grid
    self.convertsLate = convertsLate
  }

  /// The bytes that its pixels take.
  package var byteCount: Double { 4 * area.halved(x: halvings, y: halvings).area }

  /// Whether a decode of this window has all that another needs, in the same picture.
  package func holds(_ other: ImageWindow) -> Bool {
    halvings <= other.halvings && area.contains(other.area)
  }
}
