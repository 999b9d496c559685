import Pixels
import Synchronization
import WorkerThreads

extension BandedPicture {
  private struct Encoded: Sendable {
    let band: PixelRect
    let hasAlpha: Bool
    let pieces: [DeflatedPiece]
  }

  /// Paints and compresses each band in turn. The bytes are those of `PNGEncoder.fast`.
  package func fastPNG(workers: Workers) throws -> [UInt8] {
    // With few bands, some threads would have nothing to compress.
    guard bands.count >= 2 * workers.count else {
      return try PNGEncoder(whole(budget: workers.budget), workers: workers).fast(bands: bands)
    }
    let needsAlpha = Atomic(false)
    @Sendable func encode(_ band: PixelRect, budget: Budget) throws -> Encoded {
      let encoder = PNGEncoder(
        try rows(band, budget: budget), keepsAlpha: needsAlpha.load(ordering: .relaxed),
        workers: Workers(count: 1, budget: budget))
      if encoder.header.hasAlpha { needsAlpha.store(true, ordering: .relaxed) }
      let pieces = try encoder.fastPieces(of: [band], endsFile: band == bands.last)
      return Encoded(band: band, hasAlpha: encoder.header.hasAlpha, pieces: pieces)
    }

    // Opaque bands are done again if another turns out to need alpha. That is most likely at the
    // ends, so those go first.
    var encoded = try workers.map(Array(bands.suffix(1) + bands.dropLast())) {
      try encode($0, budget: workers.budget)
    }
    let hasAlpha = needsAlpha.load(ordering: .relaxed)
    let stale = encoded.filter { $0.hasAlpha != hasAlpha }
    encoded.removeAll { $0.hasAlpha != hasAlpha }
    encoded += try workers.map(stale) { try encode($0.band, budget: workers.budget.paidAlready) }

    let pieces = encoded.sorted { $0.band.minY < $1.band.minY }.flatMap(\.pieces)
    let header = PNGHeader(bounds: bounds, colorSpace: colorSpace, hasAlpha: hasAlpha)
    return try header.file(stream: DeflatedPiece.zlibStream(of: pieces))
  }
}
