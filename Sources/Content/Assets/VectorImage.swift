import Codecs
import Pixels
import ViewTree
import WorkerThreads

/// An SVG or a PDF, which is drawn for each grid of pixels that shows it.
struct VectorImage: ImageSource {
  let facts: ImageFacts
  private let cost: VectorCost
  private let document: Locked<any VectorDocument>

  /// Cairo's own limit.
  private static let longestSide = 32_767

  init(_ document: any VectorDocument) throws(RenderError) {
    guard document.size.numbers.allSatisfy({ (1e-6...1e9).contains($0) }) else {
      throw RenderError(.asset, "its width or height is 0, or too large")
    }
    facts = ImageFacts(size: document.size, isVector: true)
    cost = document.cost
    self.document = Locked(document)
  }

  func playback(limits: Limits) -> Playback? { nil }

  func makePlayer(limits: Limits) -> (any Player)? { nil }

  func window(for need: ImageNeed, colorSpace: Color.Space) -> ImageWindow {
    let grid = need.key.grid ?? .identity
    let whole = PixelRect(covering: grid.apply(to: Rect(size: facts.size)))
    let area = PixelRect(covering: grid.apply(to: need.part).outset(by: 3)).intersection(whole)
    return ImageWindow(area: area.isEmpty ? PixelRect(width: 1, height: 1) : area, grid: grid)
  }

  func charge(_ window: ImageWindow, to budget: Budget) throws(RenderError) -> MemoryBudget.Lease {
    guard max(window.area.width, window.area.height) <= Self.longestSide else {
      let limit = "the limit of \(Self.longestSide.grouped) pixels a side for a vector image"
      throw RenderError(.limit, "it would be drawn past \(limit)")
    }
    let fonts = cost.hasText ? 1e7 : 0
    let tiles = 4 * cost.tileArea * window.pixelsPerUnitSquare
    try budget.spend(
      fonts + cost.steps + cost.stepsPerPixel * window.area.area + tiles, on: .vectors)
    return try budget.lease(window.byteCount)
  }

  func decode(_ window: ImageWindow, workers: Workers) throws(RenderError) -> Texture {
    let size = PixelRect(width: window.area.width, height: window.area.height)
    let toBitmap = (window.grid ?? .identity).translated(by: -window.area.rect.origin)
    let bitmap = try Bitmap(size, budget: nil)
    return try document.withLock { document throws(RenderError) in
      let tile = 4 * cost.largestTileArea * window.pixelsPerUnitSquare
      let layers = try workers.budget.lease(cost.layers * window.byteCount + tile)
      defer { withExtendedLifetime(layers) {} }
      // librsvg recurses, with large frames.
      try DeepStack(levels: 100).run { () throws(RenderError) in
        try document.draw(on: bitmap, by: toBitmap)
      }
      return Texture(
        bitmap, size: facts.size, toBitmap: toBitmap, warnings: document.warnings,
        pendingConversion: nil)
    }
  }
}

extension ImageWindow {
  fileprivate var pixelsPerUnitSquare: Double { abs(grid?.determinant ?? 1) }
}
