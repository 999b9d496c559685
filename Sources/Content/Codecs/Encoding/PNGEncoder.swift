import CPixels
import FileAccess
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

  private let bitmap: Bitmap
  private let channels: Int
  private let workers: Workers
  /// What each value becomes, where channels are cut to fewer levels.
  private let quantized: [UInt8]?

  /// With fewer `levels`, each channel is rounded to that many.
  package init(_ bitmap: Bitmap, levels: Int = 256, keepsAlpha: Bool = false, workers: Workers) {
    self.bitmap = bitmap
    self.workers = workers
    channels = !keepsAlpha && bitmap.isOpaque ? 3 : 4
    let step = 255 / Double(levels - 1)
    quantized =
      levels < 256 ? (0...255).map { UInt8(((Double($0) / step).rounded() * step).rounded()) } : nil
  }

  /// ISA-L on bands in parallel.
  package func fast() throws -> [UInt8] { try file(stream: fastStream()) }

  /// libdeflate, after a quick trial of each filter. It is about ten times slower and a sixth
  /// smaller.
  package func tight() throws -> [UInt8] { try file(stream: tightStream()) }

  func fastStream() throws -> [[UInt8]] {
    let pieces = try workers.map(bands) {
      try DeflatedPiece(filtered($0, .up), isLast: $0.maxY == bitmap.bounds.maxY)
    }
    return DeflatedPiece.zlibStream(of: pieces)
  }

  func tightStream() throws -> [[UInt8]] {
    let trials = try workers.map(Filter.allCases) { filter in
      try bands.reduce(0) { size, band in
        try workers.budget.checkDeadline()
        return try size + DeflatedPiece(filtered(band, filter), isLast: true).bytes.count
      }
    }
    let best = zip(Filter.allCases, trials).min { $0.1 < $1.1 }?.0 ?? .up
    return [try tightZlibStream(of: filtered(bitmap.bounds, best))]
  }

  private var rowBytes: Int { channels * bitmap.bounds.width }

  private var bands: [PixelRect] { bitmap.bounds.bands(ofHeight: max(1, (512 << 10) / rowBytes)) }

  private func filtered(_ band: PixelRect, _ filter: Filter) -> [UInt8] {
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
    if band.minY > bitmap.bounds.minY { export(band.minY - 1) }
    return Array(unsafeUninitializedCapacity: (rowBytes + 1) * band.height) { bytes, count in
      for y in band.minY..<band.maxY {
        export(y)
        bytes[count] = UInt8(filter.rawValue)
        pixels_png_filter(
          bytes.baseAddress! + count + 1, row, above, rowBytes, channels, filter.rawValue)
        count += rowBytes + 1
      }
    }
  }

  private func file(stream: [[UInt8]]) throws(RenderError) -> [UInt8] {
    var bytes = try head()
    bytes.reserveCapacity(stream.reduce(bytes.count + 24) { $0 + $1.count })
    bytes.appendPNGChunk("IDAT", stream)
    bytes.appendPNGChunk("IEND", [])
    return bytes
  }

  /// All that comes before the pixels.
  func head() throws(RenderError) -> [UInt8] {
    var bytes = [UInt8].pngSignature
    let size = [bitmap.bounds.width, bitmap.bounds.height].map { $0.bigEndianBytes(4) }
    bytes.appendPNGChunk("IHDR", size + [[8, channels == 4 ? 6 : 2, 0, 0, 0]])
    if bitmap.colorSpace == .sRGB {
      bytes.appendPNGChunk("sRGB", [[0]])
    } else {
      // Older readers know only the profile.
      let profile = try tightZlibStream(of: ColorProfile.file(for: bitmap.colorSpace))
      bytes.appendPNGChunk("cICP", [ColorCoding(bitmap.colorSpace).cicp])
      bytes.appendPNGChunk("iCCP", [Array("Display P3\0\0".utf8), profile])
    }
    return bytes
  }
}
