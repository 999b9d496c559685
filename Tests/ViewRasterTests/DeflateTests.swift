import CDeflate
import Testing

@testable import Codecs

/// Our own matcher and Huffman codes are held to libdeflate's decoder.
struct DeflateTests {
  private func inflated(_ pieces: [DeflatedPiece], count: Int) -> [UInt8]? {
    let stream = Array(DeflatedPiece.zlibStream(of: pieces).joined())
    let decoder = libdeflate_alloc_decompressor()
    defer { libdeflate_free_decompressor(decoder) }
    var bytes = [UInt8](repeating: 0, count: count)
    let result = libdeflate_zlib_decompress(decoder, stream, stream.count, &bytes, count, nil)
    return result == LIBDEFLATE_SUCCESS ? bytes : nil
  }

  @Test(arguments: 0..<60)
  func rowsComeBackAmongThoseOfTheOtherCompressor(seed: Int) throws {
    var random = Random(seed: seed)
    let (channels, width) = (random.whole(3...4), random.pick([1, 2, 5, 87, 88, 300, 11_000]))
    let palette = (0..<random.pick([1, 2, 30, 3000])).map { _ in
      (0..<channels).map { _ in UInt8(random.whole(0...255)) }
    }
    let longestRun = random.pick([1, 4, 200])
    var (row, rows) = ([UInt8](), [UInt8]())
    for _ in 0..<random.whole(1...(width > 300 ? 3 : 50)) {
      if random.chance(0.7) { row = [] }
      while row.count < width * channels {
        row += repeatElement(random.pick(palette), count: random.whole(1...longestRun)).joined()
      }
      rows += [0] + row.prefix(width * channels)
    }
    func own(isLast: Bool) throws -> DeflatedPiece {
      try DeflatedPiece(
        pixelRows: rows, rowBytes: 1 + width * channels, hasAlpha: channels == 4, isLast: isLast)
    }
    let pieces = try [own(isLast: false), DeflatedPiece(rows, isLast: false), own(isLast: true)]
    #expect(inflated(pieces, count: 3 * rows.count) == rows + rows + rows)
  }

  /// Counts that double give Huffman's deepest tree, which deflate does not allow.
  @Test func rareBytesGetCodesOfAllowedWidths() throws {
    let rare = (0..<17).flatMap { repeatElement(UInt8($0), count: 1 << $0) }
    // Each stands where a row has its filter, which is always a literal.
    let rows = rare.enumerated().flatMap { index, byte -> [UInt8] in
      [byte, UInt8(128 + index % 128), UInt8(128 + index / 128 % 128), 255]
    }
    let piece = try DeflatedPiece(pixelRows: rows, rowBytes: 4, hasAlpha: false, isLast: true)
    #expect(inflated([piece], count: rows.count) == rows)
  }
}
