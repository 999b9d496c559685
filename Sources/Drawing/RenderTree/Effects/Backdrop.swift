import Pixels
import ViewTree

/// Takes what lies behind a view, for the view's `backdrop` node to blur, filter and paint.
///
/// The two are apart because the backdrop does not see the view's own shadow, yet lies over it.
struct Backdrop: Effect, Equatable {
  /// What lay behind, at the size that it is blurred at.
  struct Taken: Sendable {
    let pixels: Bitmap
    let blur: Blur
    let chain: FilterChain
    /// The points that it stands for.
    let extent: Rect
  }

  let area: Rect
  /// The sigma of a blur that comes first, which costs the same however far past the picture it
  /// reaches.
  let sigma: Double
  let chain: FilterChain

  var blurs: Bool { sigma > 0 || chain.blurs }
  var readsBackdrop: Bool { true }

  func reach(around input: Rect, through viewport: Viewport) -> Double {
    viewport.pixels(spannedBy: chain.reach, in: area)
  }

  func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine,
    paintInput: (Surface, Affine) throws -> Void
  ) throws {
    var inner = surface
    inner.backdrop = try take(behind: surface, by: map)
    try paintInput(inner, map)
  }

  private func take(behind surface: Surface, by map: Affine) throws(RenderError) -> Taken? {
    let canvas = surface.canvas
    let shown = canvas.pixels(touching: area, by: map)
    guard !shown.isEmpty else { return nil }
    let pixels = chain.source(for: shown, by: map).rect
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
    let extent = area.outset(by: chain.reach + 2 / min(map.reach.width, map.reach.height))
    return Taken(pixels: reduced, blur: blur, chain: chain, extent: extent)
  }
}

extension Surface {
  /// Puts the filtered backdrop in place of what lies within a shape.
  package func paintBackdrop(in shape: RoundedRect, by map: Affine) throws {
    let area = canvas.pixels(touching: shape.rect, by: map)
    guard let backdrop, !area.isEmpty else { return }
    let blur = backdrop.blur
    let blurred = try canvas.offscreen(backdrop.chain.source(for: area, by: map))
    let reduced = try backdrop.pixels.covering(
      blur.reducedSource(for: blurred.clip.rect), budget: canvas.budget)
    try blurred.draw(reduced, blurredBy: blur)
    let result = try backdrop.chain.apply(
      to: blurred, holding: backdrop.extent, over: area, by: map)
    try canvas.replace(shape, by: map, with: result.bitmap)
  }
}

extension Resolver {
  /// Gives nil for a view that leaves what lies behind it as it is.
  func backdrop(of view: borrowing View) throws(RenderError) -> Backdrop? {
    var filters = view.backdropFilters[...]
    var sigma = view.backdropBlur
    guard sigma > 0 || !filters.isEmpty else { return nil }
    if sigma == 0, let first = filters.first?.sigma {
      sigma = first
      filters.removeFirst()
    }
    let chain = try chain(of: filters, key: "backdropFilters", in: view)
    guard sigma > 0 || !chain.isEmpty else { return nil }
    return Backdrop(area: Rect(size: view.bounds.size), sigma: sigma, chain: chain)
  }
}
