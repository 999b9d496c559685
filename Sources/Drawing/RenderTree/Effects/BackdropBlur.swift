import Pixels
import ViewTree

/// Takes and blurs what lies behind a view, for the view's `backdrop` node to paint.
///
/// The two are apart because the blur does not see the view's own shadow, yet lies over it.
struct BackdropBlur: Effect {
  /// What lay behind, blurred, at a reduced size.
  struct Blurred: Sendable {
    let pixels: Bitmap
    let step: Size
  }

  let area: Rect
  let sigma: Double

  var blurs: Bool { true }

  func reach(around input: Rect, through viewport: Viewport) -> Double { .infinity }

  func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine,
    paintInput: (Surface, Affine) throws -> Void
  ) throws {
    var inner = surface
    inner.backdrop = try blurred(behind: surface, by: map)
    try paintInput(inner, map)
  }

  private func blurred(behind surface: Surface, by map: Affine) throws(RenderError) -> Blurred? {
    let canvas = surface.canvas
    let pixels = canvas.pixels(touching: area, by: map).rect
    guard !pixels.isEmpty else { return nil }
    let stack = Underlay(canvas, over: surface.below)
    let picture = stack.pictureBounds ?? canvas.bounds
    // A blur much wider than the picture gives an even colour, whatever its sigma.
    let widest = Double(max(picture.width, picture.height, 256))
    let wanted = map.reach * sigma
    let bounded = Size(width: min(wanted.width, widest), height: min(wanted.height, widest))
    let blur = Blur(sigma: bounded, cutOff: 3)
    let source = blur.source(for: pixels)

    // Only what is near the picture is flattened. The repeated edge beyond is added at the reduced
    // size.
    let near = blur.aligned(stack.pictureBounds ?? source).intersection(source)
    let behind = try canvas.offscreen(near)
    try stack.flatten(onto: behind)
    let reduced = try blur.reduce(
      behind.bitmap, into: blur.reducedSource(for: pixels), budget: canvas.budget)
    reduced.extendEdges(of: blur.reduced(near))
    return Blurred(pixels: try blur.convolve(reduced, budget: canvas.budget), step: blur.step)
  }
}

extension Surface {
  /// Puts the blurred backdrop in place of what lies within a shape.
  package func paintBackdrop(in shape: RoundedRect, by map: Affine) throws(RenderError) {
    let area = canvas.pixels(touching: shape.rect, by: map)
    guard let backdrop, !area.isEmpty else { return }
    let blurred = try canvas.offscreen(area)
    blurred.draw(enlarging: backdrop.pixels, by: backdrop.step)
    let coverage = try canvas.offscreen(area)
    try coverage.fill(shape, by: map, with: .black)
    canvas.clipped(to: area).replace(with: blurred.bitmap, through: coverage.bitmap)
  }
}
