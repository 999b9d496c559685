import Budgeting
import CCairo
import ViewTree

extension Canvas {
  /// The version of the general rasterizer.
  package static var cairoVersion: String {
    CairoContext.library?.version_string().map(String.init(cString:)) ?? "not installed"
  }

  /// Cairo's surfaces end at 32,767 pixels, and its rasterizer overflows somewhat beyond.
  private static let longestSide = 16_384

  private static let travelPerStrip: Double = 300_000

  /// Fills, then strokes. This is the general rasterizer.
  package func draw(_ shape: Shape, by map: Affine) throws(RenderError) {
    let area = clip.intersection(PixelRect(covering: map.apply(to: shape.extent)))
    guard !area.isEmpty, map.inverse != nil else { return }
    guard shape.blendMode == .normal || shape.blendMode == .destinationOut else {
      return try drawBlended(shape, over: area, by: map)
    }
    let unit = max(map.stretch.width, map.stretch.height)
    if shape.stroke != nil, shape.lineWidth * unit > PathClipper.safeDistance {
      return try drawWithWideStroke(shape, by: map, unit: unit)
    }
    let tiles = tiles(covering: area, for: shape.path, by: map)
    let cost = PathCost(shape, by: map, unit: unit, in: area.rect)
    try budget.spend(cost.steps(passes: tiles.count), on: .paths)
    try budget.spend(cost.pixels / 2, on: .painting)
    let edges = try budget.lease(cost.bytes)
    defer { withExtendedLifetime(edges) {} }
    for tile in tiles {
      try budget.checkDeadline()
      try CairoContext(bitmap, tile, by: CairoContext.installedLibrary(), budget: budget).draw(
        shape, by: map.translated(by: -tile.rect.origin))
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

  private func drawWithWideStroke(_ shape: Shape, by map: Affine, unit: Double) throws(RenderError)
  {
    guard shape.lineWidth * unit <= WideStroke.widest else {
      let limit = "the limit of \(Int(WideStroke.widest).grouped) pixels"
      throw RenderError(.limit, "a stroke's lineWidth comes to more than \(limit)")
    }
    var inside = shape
    inside.stroke = nil
    try draw(inside, by: map)
    let outline = try WideStroke(shape, unit: unit, budget: budget).outline
    var line = Shape(path: outline, fill: shape.stroke)
    line.blendMode = shape.blendMode
    try draw(line, by: map)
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
