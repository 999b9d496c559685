import CPixels
import Pixels
import Testing

/// The integer kernels for common clips are held to the general ones, which work in floats.
struct YCbCrTests {
  private let width = 70
  private let height = 6

  @Test(arguments: 0..<10)
  func opaquePixelsGiveTheSamePlanesWithAndWithoutAlpha(seed: Int) throws {
    var random = Random(seed: seed)
    let values = (0..<width * height).map { _ in UInt32(random.whole(0xFF00_0000...0xFFFF_FFFF)) }
    let bitmap = try Bitmap(width: width, height: height, premultiplied: values)
    let planes = [false, true].map { hasAlpha in
      var bytes = [UInt8](repeating: 0, count: 3 * values.count)
      pixels_to_ycbcr(&bytes, width, height, hasAlpha, bitmap.area(), 0, 0, width, height)
      return bytes.prefix(values.count * 3 / 2).map(Double.init)
    }
    #expect(isClose(planes[0], planes[1], within: 1))
    #expect(zip(planes[0], planes[1]).count { $0 != $1 } < values.count / 50)
  }

  @Test(arguments: [1, 6, 9], [false, true])
  func planesGiveTheSameColoursAtEightAndSixteenBits(matrix: Int32, isFullRange: Bool) {
    var random = Random(seed: Int(matrix))
    let samples = (0..<width * height * 3 / 2).map { _ in UInt8(random.whole(0...255)) }
    samples.withUnsafeBufferPointer { samples in
      let (luma, count) = (samples.baseAddress!, width * height)
      var planes = YCbCrPlanes(
        rows: (luma, luma + count, luma + count * 5 / 4, nil),
        strides: (width, width / 2, width / 2, 0), width: width, height: height, bits: 8,
        isHalvedAcross: true, isHalvedDown: true, isFullRange: isFullRange, redWeight: 0,
        blueWeight: 0)
      #expect(pixels_set_ycbcr_matrix(&planes, matrix))
      for y in 0..<height {
        var narrow = [UInt32](repeating: 0, count: width)
        var wide = narrow + narrow
        pixels_from_ycbcr(&narrow, &planes, y, false)
        pixels_from_ycbcr(&wide, &planes, y, true)
        let exact = wide.withUnsafeBytes { $0.bindMemory(to: UInt16.self).map { Double($0) / 257 } }
        #expect(isClose(narrow.withUnsafeBytes { $0.map(Double.init) }, exact, within: 0.51))
      }
    }
  }
}
