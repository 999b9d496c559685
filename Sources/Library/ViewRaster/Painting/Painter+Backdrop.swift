import Pixels

/// What lay behind a layer, blurred, at a reduced size.
struct Backdrop: Sendable {
  let pixels: Bitmap
  let step: Size
}

/// A canvas under the one being painted, and those under it in turn. A backdrop blur sees them all.
final class Underlay: Sendable {
  private let canvas: Canvas
  private let below: Underlay?
  /// From the canvas above to this one, where that is a plane under perspective.
  private let projection: Projection?

  init(_ canvas: Canvas, over below: Underlay?, projection: Projection? = nil) {
    self.canvas = canvas
    self.below = below
    self.projection = projection
  }

  /// Draws the whole stack. Past the edge of the picture its outermost pixels repeat, so that a blur does not fade there.
  fileprivate func flatten(onto target: Canvas) throws(RenderError) {
    if let projection {
      let seen = projection.apply(to: target.clip.rect, within: canvas.bounds.rect.outset(by: 1024))
      let flat = try target.offscreen(PixelRect(covering: seen).outset(x: 1, y: 1))
      try Underlay(canvas, over: below).flatten(onto: flat)
      return target.warp(flat.bitmap, toSource: projection)
    }
    try below?.flatten(onto: target)
    target.draw(canvas.bitmap)
    if below == nil { target.bitmap.extendEdges(of: canvas.bounds.intersection(target.clip)) }
  }

  /// The bounds of the lowest canvas, unless a projection lies between.
  fileprivate var pictureBounds: PixelRect? {
    projection != nil ? nil : below == nil ? canvas.bounds : below?.pictureBounds
  }
}

extension Painter {
  func backdrop(of shape: RoundedRect, sigma: Double, by map: Affine) throws -> Backdrop? {
    guard sigma > 0, case let area = canvas.pixels(touching: shape.rect, by: map), !area.isEmpty else { return nil }
    let stack = Underlay(canvas, over: below)
    let size = stack.pictureBounds ?? canvas.bounds
    // A blur much wider than the picture gives an even colour, whatever its sigma.
    let widest = Double(max(size.width, size.height, 256))
    let wanted = map.reach * sigma
    let blur = Blur(sigma: Size(width: min(wanted.width, widest), height: min(wanted.height, widest)), cutOff: 3)
    let source = blur.source(for: area.rect)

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
