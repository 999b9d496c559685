import ViewTree

/// A rectangle of whole pixels. The maximum edges are outside it.
package struct PixelRect: Hashable, Sendable {
  package var minX, minY, maxX, maxY: Int

  package init(minX: Int, minY: Int, maxX: Int, maxY: Int) {
    self.minX = minX
    self.minY = minY
    self.maxX = maxX
    self.maxY = maxY
  }

  package init(width: Int, height: Int) { self.init(minX: 0, minY: 0, maxX: width, maxY: height) }

  /// An edge this close to the grid is on it; the rest is float noise.
  private static let slack: Double = 1e-4

  /// The pixels that a rectangle touches.
  package init(covering rect: Rect) {
    self.init(rect.isEmpty ? .zero : rect.outset(by: -Self.slack), low: .down, high: .up)
  }

  /// The pixels that a mapped rectangle may change. A slanted edge is antialiased a little past its
  /// corners.
  package init(touching rect: Rect, by map: Affine) {
    self.init(covering: map.apply(to: rect).outset(by: map.keepsAxes ? 0 : 0.5))
  }

  /// The pixels that lie wholly in a rectangle.
  package init(inside rect: Rect) {
    self.init(rect.isEmpty ? .zero : rect.outset(by: Self.slack), low: .up, high: .down)
  }

  @inline(__always)
  private init(_ rect: Rect, low: FloatingPointRoundingRule, high: FloatingPointRoundingRule) {
    self.init(
      minX: Int(saturating: rect.minX.rounded(low)), minY: Int(saturating: rect.minY.rounded(low)),
      maxX: Int(saturating: rect.maxX.rounded(high)), maxY: Int(saturating: rect.maxY.rounded(high))
    )
  }

  package static var zero: PixelRect { PixelRect(width: 0, height: 0) }

  package var width: Int { maxX - minX }
  package var height: Int { maxY - minY }
  /// Whether it has no pixel.
  package var isEmpty: Bool { width <= 0 || height <= 0 }
  /// The area is a `Double`, since the product of two extreme sides overflows.
  package var area: Double { isEmpty ? 0 : Double(width) * Double(height) }
  /// The same area, in floating point.
  package var rect: Rect {
    Rect(x: Double(minX), y: Double(minY), width: Double(width), height: Double(height))
  }

  /// What lies in both; `zero` if nothing does.
  package func intersection(_ other: PixelRect) -> PixelRect {
    let common = PixelRect(
      minX: max(minX, other.minX), minY: max(minY, other.minY), maxX: min(maxX, other.maxX),
      maxY: min(maxY, other.maxY))
    return common.isEmpty ? .zero : common
  }

  /// The box around both. An empty rectangle adds nothing.
  package func union(_ other: PixelRect) -> PixelRect {
    if isEmpty || other.isEmpty { return isEmpty ? other : self }
    return PixelRect(
      minX: min(minX, other.minX), minY: min(minY, other.minY), maxX: max(maxX, other.maxX),
      maxY: max(maxY, other.maxY))
  }

  /// Grown on both sides along each axis.
  package func outset(x: Int, y: Int) -> PixelRect {
    PixelRect(minX: minX - x, minY: minY - y, maxX: maxX + x, maxY: maxY + y)
  }

  /// Moved by whole pixels.
  package func offset(x: Int, y: Int) -> PixelRect {
    PixelRect(minX: minX + x, minY: minY + y, maxX: maxX + x, maxY: maxY + y)
  }

  /// The pixels that hold this area after a number of halvings along each axis.
  package func halved(x: Int, y: Int) -> PixelRect {
    PixelRect(minX: minX >> x, minY: minY >> y, maxX: -(-maxX >> x), maxY: -(-maxY >> y))
  }

  /// The same area before a number of halvings along each axis.
  package func doubled(x: Int, y: Int) -> PixelRect {
    PixelRect(minX: minX << x, minY: minY << y, maxX: maxX << x, maxY: maxY << y)
  }

  /// The parts that are left around a hole.
  package func subtracting(_ other: PixelRect) -> [PixelRect] {
    let hole = intersection(other)
    if hole.isEmpty { return isEmpty ? [] : [self] }
    return [
      PixelRect(minX: minX, minY: minY, maxX: maxX, maxY: hole.minY),
      PixelRect(minX: minX, minY: hole.minY, maxX: hole.minX, maxY: hole.maxY),
      PixelRect(minX: hole.maxX, minY: hole.minY, maxX: maxX, maxY: hole.maxY),
      PixelRect(minX: minX, minY: hole.maxY, maxX: maxX, maxY: maxY),
    ].filter { !$0.isEmpty }
  }

  /// Whether all of another rectangle lies inside.
  package func contains(_ other: PixelRect) -> Bool { intersection(other) == other }

  /// Cut across the longer side.
  package var halves: [PixelRect] {
    var first = self
    var second = self
    if width >= height {
      first.maxX = minX + width / 2
      second.minX = minX + width / 2
    } else {
      first.maxY = minY + height / 2
      second.minY = minY + height / 2
    }
    return [first, second]
  }

  package func bands(ofHeight rows: Int) -> [PixelRect] {
    stride(from: minY, to: maxY, by: rows).map {
      PixelRect(minX: minX, minY: $0, maxX: maxX, maxY: min(maxY, $0 + rows))
    }
  }
}
