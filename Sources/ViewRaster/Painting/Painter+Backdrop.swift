import RasterGraphics

/// What lay behind a layer, blurred, at a reduced size.
struct Backdrop: Sendable {
  let pixels: Bitmap
  let step: Size
}

/// A canvas under the one being painted, and those under it in turn. A backdrop blur sees them all.
final class Underlay: Sendable {
  private let bitmap: Bitmap
  private let below: Underlay?
  /// From the canvas above to this one, where that is a plane under perspective.
  private let projection: Projection?

  init(_ bitmap: Bitmap, over below: Underlay?, projection: Projection? = nil) {
    self.bitmap = bitmap
    self.below = below
    self.projection = projection
  }

  /// Draws the whole stack. Past the edge of the picture its outermost pixels repeat, so that a blur does not fade there.
  fileprivate func flatten(onto canvas: Canvas) throws(RenderError) {
    if let projection {
      let seen = projection.apply(to: canvas.clip.rect, within: bitmap.bounds.rect.outset(by: 1024))
      let flat = try canvas.offscreen(PixelRect(covering: seen).outset(x: 1, y: 1))
      try Underlay(bitmap, over: below).flatten(onto: flat)
      return canvas.warp(flat.bitmap, toSource: projection)
    }
    try below?.flatten(onto: canvas)
    canvas.draw(bitmap)
    if below == nil { canvas.bitmap.extendEdges(of: bitmap.bounds.intersection(canvas.clip)) }
  }
}

extension Painter {
  func backdrop(of shape: RoundedRect, sigma: Double, by map: Affine) throws -> Backdrop? {
    guard sigma > 0, case let area = canvas.pixels(touching: shape.rect, by: map), !area.isEmpty else { return nil }
    // A blur much wider than the picture gives an even colour, whatever its sigma.
    let widest = Double(max(canvas.bitmap.bounds.width, canvas.bitmap.bounds.height, 256))
    let wanted = map.reach * sigma
    let blur = Blur(sigma: Size(width: min(wanted.width, widest), height: min(wanted.height, widest)), cutOff: 3)
    let source = blur.source(for: area.rect)
    let stack = Underlay(canvas.bitmap, over: below)

    // The source is flattened only near the picture; the repeated edge beyond that is added at the reduced size.
    let near = blur.aligned(stack.pictureBounds ?? source).intersection(source)
    let behind = try canvas.offscreen(near)
    try stack.flatten(onto: behind)
    let reduced = try blur.reduce(behind.bitmap, into: blur.reducedSource(for: area.rect), budget: canvas.budget)
    reduced.extendEdges(of: blur.reduced(near))
    return Backdrop(pixels: try blur.convolve(reduced, budget: canvas.budget), step: blur.step)
  }

  func paint(_ backdrop: Backdrop, in shape: RoundedRect, by map: Affine) throws {
    let area = canvas.pixels(touching: shape.rect, by: map)
    guard !area.isEmpty else { return }
    let (blurred, coverage) = (try canvas.offscreen(area), try canvas.offscreen(area))
    blurred.draw(enlarging: backdrop.pixels, by: backdrop.step)
    try coverage.fill(shape, by: map, with: .black)
    canvas.clipped(to: area).replace(with: blurred.bitmap, through: coverage.bitmap)
  }
}

extension Underlay {
  /// The bounds of the lowest canvas, unless a projection lies between.
  fileprivate var pictureBounds: PixelRect? {
    projection != nil ? nil : below == nil ? bitmap.bounds : below?.pictureBounds
  }
}
