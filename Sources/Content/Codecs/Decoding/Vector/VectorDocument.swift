import Pixels
import ViewTree

/// A drawing that is open in its library, which cannot be interrupted. One thread uses it at a
/// time.
package protocol VectorDocument: AnyObject {
  /// `size` is in its own units.
  var size: Size { get }
  /// What drawing it is foreseen to take.
  var cost: VectorCost { get }
  /// How it falls short of its file. Each goes on from "the image NAME".
  var warnings: [String] { get }
  /// `map` leads from its own units to the bitmap, and neither turns nor mirrors.
  func draw(on bitmap: Bitmap, by map: Affine) throws(RenderError)
}

/// What it takes to draw a vector image, or a part of one.
package struct VectorCost: Sendable {
  /// The steps that it takes at any size.
  package var steps: Double
  /// The further steps for each pixel.
  package var stepsPerPixel: Double
  /// The most bitmaps of the full size that it holds at once.
  package var layers: Double
  /// The area of all tiles of its patterns, and of the largest, in its own units. Each is drawn whole.
  package var tileArea = 0.0, largestTileArea = 0.0
  package var hasText = false

  package init(steps: Double = 0, stepsPerPixel: Double = 0, layers: Double = 0) {
    (self.steps, self.stepsPerPixel, self.layers) = (steps, stepsPerPixel, layers)
  }
}
