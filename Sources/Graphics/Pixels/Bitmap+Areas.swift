import Glibc
import ViewTree

// Work on areas that lie within the bounds of all bitmaps that take part.
extension Bitmap {
  package func clear(_ area: PixelRect) {
    for y in area.rows { pixel(area.minX, y).update(repeating: 0, count: area.width) }
  }

  /// Takes another bitmap's pixels in an area.
  package func copy(_ area: PixelRect, from source: Bitmap) {
    for y in area.rows {
      pixel(area.minX, y).update(from: source.pixel(area.minX, y), count: area.width)
    }
  }

  /// Another bitmap with the same pixels.
  package func copied() throws(RenderError) -> Bitmap {
    let other = try Bitmap(bounds, colorSpace: colorSpace, budget: nil)
    other.copy(bounds, from: self)
    return other
  }

  /// The box around the pixels that are not wholly transparent.
  package var paintedBounds: PixelRect { paintedBounds(in: bounds) }

  package func paintedBounds(in area: PixelRect) -> PixelRect {
    [UInt32](repeating: 0, count: max(1, area.width)).withUnsafeBufferPointer { blank in
      blank.baseAddress.map { start in differences(in: area) { _ in start } } ?? .zero
    }
  }

  /// The alpha of every third pixel of every third row, added up: a measure of how much is painted.
  package var sampledAlphaSum: Int {
    Swift.stride(from: bounds.minY, to: bounds.maxY, by: 3).reduce(0) { sum, y in
      let pixels = row(y)
      return Swift.stride(from: 0, to: bounds.width, by: 3).reduce(sum) {
        $0 + Int(pixels[$1] >> 24)
      }
    }
  }

  /// The box around the pixels of an area in which two bitmaps differ.
  package func differences(from other: Bitmap, in area: PixelRect) -> PixelRect {
    differences(in: area) { UnsafePointer(other.pixel(area.minX, $0)) }
  }

  private func differences(in area: PixelRect, from otherRow: (Int) -> UnsafePointer<UInt32>)
    -> PixelRect
  {
    var box = PixelRect.zero
    var first = area.width
    var end = 0
    for y in area.rows {
      let own = pixel(area.minX, y)
      let other = otherRow(y)
      guard memcmp(own, other, 4 * area.width) != 0 else { continue }
      // Only what lies outside the box so far can widen it.
      first = (0..<first).first { own[$0] != other[$0] } ?? first
      end = (end..<area.width).last { own[$0] != other[$0] }.map { $0 + 1 } ?? end
      box = box.union(
        PixelRect(minX: area.minX + first, minY: y, maxX: area.minX + end, maxY: y + 1))
    }
    return box
  }

  private func pixel(_ x: Int, _ y: Int) -> UnsafeMutablePointer<UInt32> {
    row(y) + x - bounds.minX
  }
}

extension PixelRect {
  fileprivate var rows: Range<Int> { isEmpty ? 0..<0 : minY..<maxY }
}
