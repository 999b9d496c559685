import Budgeting
import Pixels
import RenderTree
import ViewTree

/// Splits the pixels that a plane lands on, until each part's flat copy is not much larger than the
/// part.
struct PlaneTiles {
  struct Tile {
    let area: PixelRect
    let flatArea: PixelRect
    /// The map from the plane's coordinates to those of `flatArea`.
    let toFlat: Affine
  }

  private var pending: [PixelRect]
  private let extent: Rect
  private let toPixels: Projection
  private let oversampling: Double
  /// How many flat pixels there may be to each pixel of a tile.
  private let allowance: Double
  private let smallestSide: Int

  /// Inner planes get less room, or the work would multiply at each level of `depth`.
  init(covering area: PixelRect, extent: Rect, toPixels: Projection, depth: Int) {
    pending = [area]
    self.extent = extent
    self.toPixels = toPixels
    oversampling = depth == 0 ? 2 : 1
    allowance = depth < 3 ? 3 * oversampling * oversampling : 1
    smallestSide = depth < 3 ? 16 : .max
  }

  mutating func next(budget: Budget) throws(RenderError) -> Tile? {
    while let area = pending.popLast() {
      try budget.spend(2000, on: .painting)
      let window = area.rect.outset(by: 2)
      let corners = area.isEmpty ? [] : toPixels.part(of: extent, landingIn: window)
      let part = Rect(around: corners)
      guard !part.isEmpty else { continue }
      var scale = toPixels.stretch(atMostOf: corners) * oversampling
      let excess =
        part.width * scale.width * part.height * scale.height
        / (allowance * window.width * window.height)
      if excess > 1, max(area.width, area.height) > smallestSide {
        pending += area.halves
        continue
      }
      if excess > 1 { scale = scale * (1 / excess.squareRoot()) }
      // A sliver can have a small area and still be very long.
      let longest = 4 * oversampling * (window.width + window.height)
      let enlarging = Affine(
        a: min(scale.width, longest / part.width), d: min(scale.height, longest / part.height))
      let toFlat = Affine(translation: -part.origin).then(enlarging)
      let flatArea = PixelRect(covering: toFlat.apply(to: part)).outset(x: 1, y: 1)
      return Tile(area: area, flatArea: flatArea, toFlat: toFlat)
    }
    return nil
  }
}
