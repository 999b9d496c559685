import Glibc
import Pixels
import ViewTree

/// How far from what shows a body can lie, and still be seen through shadows of its shadows.
///
/// Each shadow needs a margin around the last one's, but paint that has crossed many margins is
/// far too faint to show. A shadow adds at most its opacity times a blurred copy, so Chernoff's
/// bound on the sum of those steps gives a distance beyond which less than a quarter of a level
/// arrives.
struct NestedShadows {
  private let shown: Rect
  /// The bound's free parameter, for each pixel of distance. It suits the outermost shadow.
  private let rate: Double
  private var margins: EdgeInsets

  /// Starts at the outermost shadow, whose `sigma` is in pixels.
  init(showingIn area: PixelRect, sigma: Size) {
    shown = area.rect
    rate = 1.4 / max(sigma.width, sigma.height, 1)
    margins = EdgeInsets(all: log(1024) / rate)
  }

  /// The pixels of the innermost body that can matter.
  var area: PixelRect {
    PixelRect(
      covering: Rect(
        minX: shown.minX - margins.left, minY: shown.minY - margins.top,
        maxX: shown.maxX + margins.right, maxY: shown.maxY + margins.bottom))
  }

  /// Goes inside one more shadow. Lengths are in pixels.
  mutating func add(sigma: Size, offset: Point, opacity: Double) {
    func step(_ sigma: Double, _ shift: Double) -> Double {
      // A Gaussian that ends at two sigmas keeps 78% of its variance. Sampling adds a little.
      let exponent = rate * rate * (0.78 * sigma * sigma + 0.5) / 2 + rate * shift
      return min(log1p(opacity * exp(exponent)) / rate, 1e9)
    }
    margins.left += step(sigma.width, offset.x)
    margins.right += step(sigma.width, -offset.x)
    margins.top += step(sigma.height, offset.y)
    margins.bottom += step(sigma.height, -offset.y)
  }
}
