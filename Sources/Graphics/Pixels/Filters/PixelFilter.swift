import ViewTree

/// One pass over painted pixels.
package protocol PixelFilter: Sendable {
  /// How far from a pixel it looks, in points.
  var reach: Double { get }
  /// All that it paints, given all that its input paints.
  func extent(around input: Rect) -> Rect
  /// The pixels that it reads to fill an area. `map` leads from the view's points.
  func source(for area: PixelRect, by map: Affine) -> PixelRect
  /// Gives a canvas that is right within `area`. It may be the input, changed. `extent` is all that
  /// the input paints.
  func apply(to input: Canvas, holding extent: Rect, over area: PixelRect, by map: Affine) throws
    -> Canvas
}

// By default, a filter changes each pixel by itself.
extension PixelFilter {
  package var reach: Double { 0 }
  /// A filter paints as far out as it looks.
  package func extent(around input: Rect) -> Rect {
    input.isEmpty ? input : input.outset(by: reach)
  }

  package func source(for area: PixelRect, by map: Affine) -> PixelRect {
    guard reach > 0 else { return area }
    let margin = map.reach * reach
    return area.outset(x: Int(saturating: margin.width) + 3, y: Int(saturating: margin.height) + 3)
  }
}

/// Filters that are applied in turn.
package struct FilterChain: PixelFilter, Equatable {
  private let passes: [any PixelFilter]
  private let filters: [View.Filter]
  private let bounds: Rect

  /// Colour filters that follow each other become one pass. `bounds` are the view's.
  package init(
    _ filters: some Sequence<View.Filter>, in bounds: Rect,
    table: (String) throws(RenderError) -> LookUpTable
  ) throws(RenderError) {
    var passes: [any PixelFilter] = []
    var steps: [Recoloring.Step] = []
    for filter in filters {
      if let matrix = ColorMatrix(filter) {
        steps.append(.matrix(matrix))
      } else if case .lut(let file, let intensity) = filter {
        steps.append(.lookUp(try table(file), intensity: intensity))
      } else if let pass = Self.spatialPass(for: filter, in: bounds) {
        passes += steps.isEmpty ? [pass] : [Recoloring(steps), pass]
        steps = []
      }
    }
    self.passes = steps.isEmpty ? passes : passes + [Recoloring(steps)]
    self.filters = Array(filters)
    self.bounds = bounds
  }

  /// Whether two chains were made from the same.
  package static func == (a: Self, b: Self) -> Bool {
    a.filters == b.filters && a.bounds == b.bounds
  }

  private static func spatialPass(for filter: View.Filter, in bounds: Rect) -> (any PixelFilter)? {
    switch filter {
    case .blur(let sigma) where sigma > 0: BlurFilter(sigma: sigma)
    case .opaqueBlur(let sigma) where sigma > 0: BlurFilter(sigma: sigma, isOpaque: true)
    case .pixellate(let side) where side > 0: Pixellation(side: side)
    case .vignette(let amount) where amount > 0: Vignette(amount: amount, bounds: bounds)
    case .outline(let width, let color) where width > 0:
      OutlineFilter(outline: Outline(width: width, color: color))
    default: nil
    }
  }

  package var isEmpty: Bool { passes.isEmpty }
  /// Whether a pass spreads paint along the axes of the canvas.
  package var blurs: Bool { passes.contains { $0 is BlurFilter || $0 is OutlineFilter } }
  package var repeatsEdges: Bool { passes.contains { ($0 as? BlurFilter)?.isOpaque == true } }
  /// Whether a pass may make an opaque pixel translucent.
  package var changesAlpha: Bool { reach > 0 || filters.contains { $0.matrix != nil } }
  package var reach: Double { passes.reduce(0) { $0 + $1.reach } }

  package func extent(around input: Rect) -> Rect { passes.reduce(input) { $1.extent(around: $0) } }

  /// What the first pass reads.
  package func source(for area: PixelRect, by map: Affine) -> PixelRect {
    areas(for: area, by: map)[0]
  }

  /// Each pass fills only what the next one reads.
  package func apply(to input: Canvas, holding extent: Rect, over area: PixelRect, by map: Affine)
    throws -> Canvas
  {
    try input.budget.spend(500 * Double(passes.count), on: .painting)
    var canvas = input
    var held = extent
    for (pass, wanted) in zip(passes, areas(for: area, by: map).dropFirst()) {
      let next = pass.extent(around: held)
      let filled = wanted.intersection(PixelRect(touching: next, by: map))
      canvas = try pass.apply(to: canvas, holding: held, over: filled, by: map)
      held = next
    }
    return canvas
  }

  /// What each pass reads, and then the area itself.
  private func areas(for area: PixelRect, by map: Affine) -> [PixelRect] {
    var areas = [area]
    for pass in passes.reversed() {
      let source = pass.source(for: areas[areas.count - 1], by: map)
      areas.append(source.intersection(PixelRect(covering: .everything)))
    }
    return areas.reversed()
  }
}
