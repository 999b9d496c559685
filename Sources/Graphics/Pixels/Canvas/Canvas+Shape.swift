import Budgeting
import CCairo
import ViewTree

extension Canvas {
  package static var cairoVersion: String {
    CairoContext.library?.version_string().map(String.init(cString:)) ?? "not installed"
  }

  /// Cairo's surfaces end at 32,767 pixels, and its rasterizer overflows somewhat beyond.
  private static let longestSide = 16_384

  private static let travelPerStrip: Double = 300_000

  /// How far a stroke's outline may stray, in pixels.
  private static let strokeTolerance = 0.05
  /// Past this many pixels, a pen's arcs could not be placed to a pixel.
  private static let widestStroke: Double = 1e9

  /// Fills, then strokes. This is the general rasterizer.
  package func draw(_ shape: Shape, by map: Affine) throws(RenderError) {
    let area = clip.intersection(PixelRect(covering: map.apply(to: shape.extent)))
    guard !area.isEmpty, map.inverse != nil else { return }
    if shape.hasGradient { return try drawGradient(of: shape, over: area, by: map) }
    guard shape.blendMode == .normal || shape.blendMode == .destinationOut else {
      return try drawBlended(shape, over: area, by: map)
    }
    if shape.fill != nil { try fill(shape, over: area, by: map) }
    guard let color = shape.stroke else { return }
    let rest = try strokeByDistance(shape, over: area, by: map)
    if !rest.isEmpty { try stroke(shape, with: color, over: rest, by: map) }
  }

  private func stroke(_ shape: Shape, with color: Color, over area: PixelRect, by map: Affine)
    throws(RenderError)
  {
    let unit = max(map.stretch.width, map.stretch.height)
    guard shape.lineWidth * unit <= Self.widestStroke else {
      let limit = "the limit of \(Int(Self.widestStroke).grouped) pixels"
      throw RenderError(.limit, "a stroke's lineWidth comes to more than \(limit)")
    }
    var line = shape
    var outline = Shape(path: Path(), fill: color)
    // Dashes finer than a pixel only make the line lighter, and walking them would take for ever.
    let dasher = Dasher(pattern: shape.dash, phase: 0)
    if dasher.meanLength * unit <= 0.25 {
      line.dash = []
      if shape.lineCap == .butt { outline.fill = color.faded(by: dasher.coverage) }
    }
    outline.blendMode = shape.blendMode
    outline.isAntialiased = shape.isAntialiased
    outline.path = try Stroker.outline(
      of: line, tolerance: Self.strokeTolerance / unit,
      window: clipped(to: area).visibleRect(by: map) ?? .zero, budget: budget)
    try fill(outline, over: area, by: map, thickness: shape.lineWidth * unit)
  }

  /// `thickness` is the most pixels that the shape spans across its edge, if it is a line.
  private func fill(
    _ shape: Shape, over area: PixelRect, by map: Affine, thickness: Double = .infinity
  ) throws(RenderError) {
    guard !shape.path.segments.isEmpty else { return }
    let tiles = tiles(covering: area, for: shape.path, by: map)
    let cost = PathCost(shape.path, by: map, in: area.rect)
    try budget.spend(cost.steps(passes: tiles.count), on: .paths)
    try budget.spend(min(area.area, cost.length / 2 * thickness) / 2, on: .painting)
    let edges = try budget.lease(cost.bytes)
    defer { withExtendedLifetime(edges) {} }
    for tile in tiles {
      try budget.checkDeadline()
      let rest = fillWithoutOverlaps(shape, over: tile, by: map)
      guard !rest.isEmpty else { continue }
      try CairoContext(bitmap, rest, by: CairoContext.installedLibrary())
        .fill(shape, by: map.translated(by: -rest.rect.origin), budget: budget)
    }
  }

  /// Cairo cannot be interrupted, so a dense scribble is drawn in strips, with the deadline checked
  /// between them.
  private func tiles(covering area: PixelRect, for path: Path, by map: Affine) -> [PixelRect] {
    let travel =
      path.segments.count < 1000
      ? 0 : path.verticalTravel(under: map, within: area.rect.minY...area.rect.maxY)
    let rows = Int(saturating: Double(area.height) * Self.travelPerStrip / (travel + 1))
    return area.bands(ofHeight: rows.clamped(to: 1...Self.longestSide)).flatMap { band in
      stride(from: band.minX, to: band.maxX, by: Self.longestSide).map { x in
        PixelRect(
          minX: x, minY: band.minY, maxX: min(band.maxX, x + Self.longestSide), maxY: band.maxY)
      }
    }
  }

  /// The shape is a fill or a line, as `fillAndLine` gives them.
  private func drawGradient(of shape: Shape, over area: PixelRect, by map: Affine)
    throws(RenderError)
  {
    guard let gradient = shape.fillGradient ?? shape.strokeGradient else { return }
    var outline = shape
    (outline.fillGradient, outline.strokeGradient, outline.blendMode) = (nil, nil, .normal)
    let (layer, coverage) = (try offscreen(area), try offscreen(area))
    try coverage.draw(outline, by: map)
    try layer.fill(with: gradient, by: map)
    layer.mask(with: coverage.bitmap)
    blend(layer.bitmap, mode: shape.blendMode)
  }

  /// As in Core Graphics, the fill and the line each meet what is there. Their opacity is applied
  /// last, since some modes magnify the rounding of a translucent pixel's colour.
  private func drawBlended(_ shape: Shape, over area: PixelRect, by map: Affine) throws(RenderError)
  {
    for paint in [\Shape.fill, \Shape.stroke] {
      guard let color = shape[keyPath: paint] else { continue }
      var plain = shape
      plain.blendMode = .normal
      plain.fill = nil
      plain.stroke = nil
      plain[keyPath: paint] = Color(red: color.red, green: color.green, blue: color.blue)
      let layer = try offscreen(area)
      try layer.draw(plain, by: map)
      blend(layer.bitmap, mode: shape.blendMode, alpha: color.alpha)
    }
  }
}
