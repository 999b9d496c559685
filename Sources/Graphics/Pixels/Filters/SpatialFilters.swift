import CPixels
import ViewTree
import WorkerThreads

/// A Gaussian blur of premultiplied pixels, which leaves no dark fringe.
struct BlurFilter: PixelFilter {
  let sigma: Double
  /// Whether the input's edges repeat, and the result ends where the input does.
  var isOpaque = false

  /// Where a tenth of a level is left.
  private static let cutOff = 3.4

  var reach: Double { Self.cutOff * sigma }

  func extent(around input: Rect) -> Rect {
    isOpaque || input.isEmpty ? input : input.outset(by: reach)
  }

  func source(for area: PixelRect, by map: Affine) -> PixelRect {
    blur(by: map).source(for: area.rect)
  }

  func apply(to input: Canvas, holding extent: Rect, over area: PixelRect, by map: Affine) throws
    -> Canvas
  {
    let blur = blur(by: map)
    let wanted = blur.reducedSource(for: area.rect)
    let result = try input.offscreen(area)
    guard isOpaque else {
      try result.draw(
        blur.reduce(input.bitmap, into: wanted, budget: input.budget), blurredBy: blur)
      return result
    }
    // A pixel that the edge cuts is translucent, and must not be the one that repeats.
    let whole = PixelRect(covering: map.apply(to: extent).outset(by: -0.999)).intersection(
      blur.source(for: area.rect))
    guard !whole.isEmpty, !area.isEmpty else { return input }
    let near = try input.offscreen(blur.aligned(whole))
    near.draw(input.bitmap)
    near.bitmap.extendEdges(of: whole)
    let reduced = try blur.reduce(near.bitmap, into: wanted, budget: input.budget)
    reduced.extendEdges(of: blur.reduced(whole))
    try result.draw(reduced, blurredBy: blur)
    try result.mask(with: RoundedRect(extent), by: map)
    return result
  }

  private func blur(by map: Affine) -> Blur {
    Blur(sigma: map.reach * sigma, cutOff: Self.cutOff, leastReducedSigma: 4)
  }
}

/// Fills squares with their mean colour. They start at the view's corner, and turn with it.
struct Pixellation: PixelFilter {
  let side: Double

  var reach: Double { side * 2.0.squareRoot() }

  /// Squares are cut where the input ends.
  func extent(around input: Rect) -> Rect { input }

  func apply(to input: Canvas, holding extent: Rect, over area: PixelRect, by map: Affine) throws
    -> Canvas
  {
    let toCells = Affine(scale: 1 / side)
    guard !area.isEmpty, side * side * abs(map.determinant) > 1,
      let fromPixels = map.inverse?.then(toCells)
    else { return input }
    let read = source(for: area, by: map).intersection(PixelRect(touching: extent, by: map))
    let result = try input.offscreen(read)
    result.draw(input.bitmap)
    let shown = toCells.apply(to: extent)
    let cells = PixelRect(covering: fromPixels.apply(to: read.rect).intersection(shown))
    guard !cells.isEmpty else { return input }
    let scratch = try input.budget.lease(Double(MemoryLayout<MosaicCell>.size) * cells.area)
    defer { withExtendedLifetime(scratch) {} }
    try input.budget.spend(4 * read.area + 30 * cells.area, on: .painting)

    // A pixel that the edge cuts would thin its square out.
    let pixel = fromPixels.apply(to: Rect.unit).size
    let counted = shown.offset(by: -cells.rect.origin).outset(
      x: -0.49 * pixel.width, y: -0.49 * pixel.height)
    var mosaic = Mosaic(
      toCells: PixelMap(fromPixels.translated(by: -cells.rect.origin)), left: Float(counted.minX),
      top: Float(counted.minY), right: Float(counted.maxX), bottom: Float(counted.maxY),
      columns: Int32(cells.width), rows: Int32(cells.height))
    var sums = [MosaicCell](repeating: MosaicCell(), count: cells.width * cells.height)
    pixels_pixellate(result.bitmap.area(read), &mosaic, &sums)
    try result.mask(with: RoundedRect(extent), by: map)
    return result
  }
}

/// Darkens smoothly, from an ellipse about the centre of the bounds to their corners.
struct Vignette: PixelFilter {
  let amount: Double
  let bounds: Rect

  /// Where it begins, as a fraction of the way to a corner.
  private static let start: Float = 0.4

  func apply(to input: Canvas, holding extent: Rect, over area: PixelRect, by map: Affine) throws
    -> Canvas
  {
    let half = 0.5.squareRoot()
    let square = Rect(minX: -half, minY: -half, maxX: half, maxY: half)
    guard !bounds.isEmpty, let toUnit = map.inverse?.then(Affine(from: bounds, to: square)) else {
      return input
    }
    let part = input.clip.intersection(area)
    try input.budget.spend(100 + part.area, on: .painting)
    pixels_vignette(input.bitmap.area(part), PixelMap(toUnit), Self.start, Float(amount))
    return input
  }
}

/// A sticker's die-cut edge.
struct OutlineFilter: PixelFilter {
  let outline: Outline

  var reach: Double { outline.width }

  func apply(to input: Canvas, holding extent: Rect, over area: PixelRect, by map: Affine) throws
    -> Canvas
  {
    let budget = input.budget
    let read = source(for: area, by: map).intersection(area.union(input.clip).outset(x: 1, y: 1))
    guard !area.isEmpty, !read.isEmpty else { return input }
    try budget.spend(2000 + 50 * read.area, on: .painting)
    let body = try input.bitmap.covering(read, budget: budget)
    let unit = max(map.reach.width, map.reach.height)
    // Each band must cut at the same alpha, so it cannot follow the highest in sight.
    let cut = try body.dieCut(
      around: body, width: outline.width * unit, color: outline.color, highestAlpha: 255,
      pixel: Size(width: unit / map.reach.width, height: unit / map.reach.height),
      workers: Workers(count: 1, budget: budget))
    return Canvas(cut, budget: budget)
  }
}
