import Codecs
import Pixels
import ViewRaster
import WorkerThreads

/// The pixels in which two pictures of one size differ by more than a tolerance.
package struct Difference {
  private(set) var changed: [Int] = []
  /// The largest change in any channel.
  private(set) var levels = 0
  private(set) var box = PixelRect.zero
  private let expected: Pixels

  /// Compares two pictures.
  package init(expected: Pixels, actual: Pixels, tolerance: Int) {
    self.expected = expected
    guard expected.rgba != actual.rgba else { return }
    for index in 0..<expected.width * expected.height {
      let old = expected[index]
      let new = actual[index]
      guard old != new,
        case let change = Int((pointwiseMax(old, new) &- pointwiseMin(old, new)).max()),
        change > tolerance
      else { continue }
      changed.append(index)
      levels = max(levels, change)
      box = box.union(
        PixelRect(width: 1, height: 1).offset(x: index % expected.width, y: index / expected.width))
    }
  }

  package var isEmpty: Bool { changed.isEmpty }
  package var count: Int { changed.count }

  /// How many pixels differ, by how much, and where.
  package var summary: String {
    "\(changed.count.grouped) \(changed.count == 1 ? "pixel" : "pixels") changed by up to \(levels) \(levels == 1 ? "level" : "levels"), "
      + "within \(box.width)×\(box.height) at (\(box.minX), \(box.minY))"
  }

  /// The centres of a few thousand of the changed pixels, evenly spread.
  var samples: [Point] {
    stride(from: 0, to: changed.count, by: changed.count / 2000 + 1).map {
      Point(
        x: Double(changed[$0] % expected.width) + 0.5, y: Double(changed[$0] / expected.width) + 0.5
      )
    }
  }

  /// The expected picture in pale grey, with the changes in red and a box around them, so that a
  /// small one is found.
  package func png() throws -> [UInt8] { try PNGEncoder(picture(), workers: Workers()).fast() }

  private func picture() throws(RenderError) -> Bitmap {
    var colors: [UInt32] = (0..<expected.width * expected.height).map { index in
      let pixel = SIMD4<UInt32>(truncatingIfNeeded: expected[index])
      let darkness: UInt32 = (255 - (pixel.x + 2 * pixel.y + pixel.z) / 4) * pixel.w / 255
      return 0xFF00_0000 | (255 - darkness / 4) * 0x010101
    }
    for index in changed { colors[index] = 0xFFFF_0040 }
    let canvas = Canvas(
      try Bitmap(width: expected.width, height: expected.height, premultiplied: colors))
    guard !isEmpty else { return canvas.bitmap }
    let line = Double(max(expected.width, expected.height) / 500 + 1)
    try canvas.fill(
      RoundedRect(box.rect.outset(by: 5 * line)), by: .identity, with: .clear,
      border: Color(hex: 0x007AFF), borderWidth: line)
    return canvas.bitmap
  }
}
