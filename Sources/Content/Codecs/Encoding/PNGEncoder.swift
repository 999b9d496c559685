import CPixels
import Pixels
import ViewTree
import WorkerThreads

/// Writes a bitmap as an 8-bit PNG: RGB if it is opaque, RGBA if not.
package struct PNGEncoder: Sendable {
  private enum Filter: Int32, CaseIterable {
    case none = 0
    case left = 1
    case up = 2
    case paeth = 4
  }

  /// Smaller pieces have codes that suit them better, and stay in the processor's cache.
  private static let pieceBytes = 192 << 10

  let header: PNGHeader
  private let bitmap: Bitmap
  private let workers: Workers
  /// What each value becomes, where channels are cut to fewer levels.
  private let quantized: [UInt8]?

  /// With fewer `levels`, each channel is rounded to that many.
  package init(_ bitmap: Bitmap, levels: Int = 256, keepsAlpha: Bool = false, workers: Workers) {
    self.bitmap = bitmap
    self.workers = workers
    header = PNGHeader(
      bounds: bitmap.bounds, colorSpace: bitmap.colorSpace, hasAlpha: keepsAlpha || !bitmap.isOpaque
    )
    let step = 255 / Double(levels - 1)
    quantized =
      levels < 256 ? (0...255).map { UInt8(((Double($0) / step).rounded() * step).rounded()) } : nil
  }

  /// Compresses pieces in parallel. No piece lies in two of `bands`.
  package func fast(bands: [PixelRect]? = nil) throws -> [UInt8] {
    try header.file(stream: fastStream(bands: bands))
  }

  /// libdeflate, after a quick trial of each filter. It is about ten times slower and a sixth
  /// smaller.
  package func tight() throws -> [UInt8] { try header.file(stream: tightStream()) }

  func fastStream(bands: [PixelRect]? = nil) throws -> [[UInt8]] {
    DeflatedPiece.zlibStream(of: try fastPieces(of: bands ?? [bitmap.bounds], endsFile: true))
  }

  func fastPieces(of bands: [PixelRect], endsFile: Bool) throws -> [DeflatedPiece] {
    try workers.map(bands.flatMap { band in pieces(of: band).map { (band, $0) } }) { band, piece in
      let isLast = endsFile && piece.maxY == bitmap.bounds.maxY
      guard showsText(piece) else {
        return try DeflatedPiece(filtered(piece, of: band, by: .up), isLast: isLast)
      }
      return try DeflatedPiece(
        pixelRows: filtered(piece, of: band, by: .none), rowBytes: 1 + rowBytes,
        hasAlpha: header.hasAlpha, isLast: isLast)
    }
  }

  func tightStream() throws -> [[UInt8]] {
    let trials = try workers.map(Filter.allCases) { filter in
      try pieces(of: bitmap.bounds).reduce(0) { size, piece in
        try workers.budget.checkDeadline()
        let rows = filtered(piece, of: bitmap.bounds, by: filter)
        return try size + DeflatedPiece(rows, isLast: true).bytes.count
      }
    }
    let best = zip(Filter.allCases, trials).min { $0.1 < $1.1 }?.0 ?? .up
    return [try tightZlibStream(of: filtered(bitmap.bounds, of: bitmap.bounds, by: best))]
  }

  private var channels: Int { header.hasAlpha ? 4 : 3 }

  private var rowBytes: Int { channels * bitmap.bounds.width }

  /// Whether its rows change at many sharp edges, and hardly anywhere else. Shadows, gradients and
  /// photos change softly, which a filter serves better.
  private func showsText(_ piece: PixelRect) -> Bool {
    var pixels = RowChanges()
    pixels_count_changes(bitmap.area(piece), &pixels)
    return 200 * pixels.sharp > pixels.seen && 4 * pixels.sharp > 3 * pixels.changed
      && 3 * pixels.changed < pixels.seen
  }

  private func pieces(of band: PixelRect) -> [PixelRect] {
    let count = (band.height * rowBytes + Self.pieceBytes - 1) / Self.pieceBytes
    return band.bands(ofHeight: (band.height + count - 1) / count)
  }

  /// A band's first row does not look at the one above, which may not be painted yet.
  private func filtered(_ piece: PixelRect, of band: PixelRect, by filter: Filter) -> [UInt8] {
    // Zeros before each row stand for the pixel to its left; the rest is room for the kernel's last
    // vector.
    let margin = 64
    let rowBytes = rowBytes
    let scratch = UnsafeMutablePointer<UInt8>.allocate(capacity: 2 * (rowBytes + 2 * margin))
    scratch.initialize(repeating: 0, count: 2 * (rowBytes + 2 * margin))
    defer { scratch.deallocate() }
    var row = scratch + margin
    var above = scratch + rowBytes + 3 * margin
    func export(_ y: Int) {
      swap(&row, &above)
      pixels_export_row(row, bitmap.row(y), bitmap.bounds.width, channels == 4)
      if let quantized { for index in 0..<rowBytes { row[index] = quantized[Int(row[index])] } }
    }
    if piece.minY > band.minY { export(piece.minY - 1) }
    return Array(unsafeUninitializedCapacity: (rowBytes + 1) * piece.height) { bytes, count in
      for y in piece.minY..<piece.maxY {
        export(y)
        let filter = y == band.minY && filter != .none ? Filter.left : filter
        bytes[count] = UInt8(filter.rawValue)
        pixels_png_filter(
          bytes.baseAddress! + count + 1, row, above, rowBytes, channels, filter.rawValue)
        count += rowBytes + 1
      }
    }
  }
}
