import Pixels

extension Painter {
  /// Paints a layer flat, and warps the result onto the canvas.
  ///
  /// The canvas is split into tiles, and each has its own flat copy at the resolution of its nearest corner. So the
  /// near side is sharp, the far side is reduced before it is sampled, and the cost follows the pixels that show.
  func paintAsPlane(_ layer: borrowing Layer, by toPixels: Projection) throws {
    guard let toPlane = toPixels.inverse else { return }
    let extent = layer.extent
    // Inner planes get less room, or the work would multiply at each level.
    let oversampling: Double = planeDepth == 0 ? 2 : 1
    let allowance = planeDepth < 3 ? 3 * oversampling * oversampling : 1
    let smallestSide = planeDepth < 3 ? 16 : Int.max

    let landing = toPixels.apply(to: extent, within: canvas.clip.rect.outset(by: 1))
    var tiles = [canvas.clip.intersection(PixelRect(covering: landing.outset(by: 1)))]
    while let tile = tiles.popLast() {
      try deadline.check()
      let window = tile.rect.outset(by: 2)
      let corners = tile.isEmpty ? [] : toPixels.part(of: extent, landingIn: window)
      let part = Rect(around: corners)
      guard !part.isEmpty else { continue }
      var scale = toPixels.stretch(atMostOf: corners) * oversampling
      let excess = part.width * scale.width * part.height * scale.height / (allowance * window.width * window.height)
      if excess > 1, max(tile.width, tile.height) > smallestSide {
        tiles += tile.halves
        continue
      }
      if excess > 1 { scale = scale * (1 / excess.squareRoot()) }
      // A sliver can have a small area and still be very long.
      let longest = 4 * oversampling * (window.width + window.height)
      scale = Size(width: min(scale.width, longest / part.width), height: min(scale.height, longest / part.height))

      let toFlat = Affine(translation: -part.origin).then(Affine(a: scale.width, d: scale.height))
      guard let fromFlat = toFlat.inverse else { continue }
      var flat = self
      flat.canvas = try canvas.offscreen(PixelRect(covering: toFlat.apply(to: part)).outset(x: 1, y: 1))
      flat.below = Underlay(canvas, over: below, projection: Projection(fromFlat).then(toPixels))
      flat.planeDepth += 1
      try flat.paint(layer, by: toFlat)
      canvas.clipped(to: tile).warp(flat.canvas.bitmap, toSource: toPlane.then(toFlat))
    }
  }
}
