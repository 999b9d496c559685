import Pixels
import ViewTree

/// Paints a group offscreen, as far around as its filters look, and lays their result down.
struct Filters: Effect, Equatable {
  let chain: FilterChain

  var enclosesBlends: Bool { true }
  var blurs: Bool { chain.blurs }
  var repeatsEdges: Bool { chain.repeatsEdges }
  var movesPaint: Bool { chain.reach > 0 }
  var keepsOpaque: Bool { !chain.changesAlpha }

  func viewport(inside outer: Viewport) -> Viewport {
    guard movesPaint else { return outer }
    var viewport = outer
    viewport.visible = outer.visible.outset(by: chain.reach).intersection(.everything)
    return viewport
  }

  func extent(around input: Rect) -> Rect { chain.extent(around: input) }

  func reach(around input: Rect, through viewport: Viewport) -> Double {
    viewport.pixels(spannedBy: chain.reach, in: input)
  }

  func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine,
    paintInput: (Surface, Affine) throws -> Void
  ) throws {
    let area = surface.canvas.pixels(touching: extent(around: input.extent), by: map)
    guard !area.isEmpty else { return }
    let read = chain.source(for: area, by: map)
    guard
      var layer = try surface.offscreen(
        over: read.intersection(PixelRect(touching: input.extent, by: map)))
    else { return }
    layer.shadows = nil
    try paintInput(layer, map)
    let result = try chain.apply(to: layer.canvas, holding: input.extent, over: area, by: map)
    surface.canvas.clipped(to: area).draw(result.bitmap)
  }
}

extension Resolver {
  /// `key` is the view's key that holds the filters.
  func chain(of filters: some Collection<View.Filter>, key: String, in view: borrowing View)
    throws(RenderError) -> FilterChain
  {
    do {
      try budget.spend(3000 * Double(filters.count), on: .painting)
      return try FilterChain(filters, in: Rect(size: view.bounds.size), table: content.lookUpTable)
    } catch {
      throw error.located(at: path.place(of: key, id: view.id))
    }
  }

  /// Gives nil if they change nothing.
  func filters(of view: borrowing View) throws(RenderError) -> Filters? {
    guard !view.filters.isEmpty else { return nil }
    let chain = try chain(of: view.filters, key: "filters", in: view)
    return chain.isEmpty ? nil : Filters(chain: chain)
  }
}
