import CPixels
import ViewTree

/// How much a small shape covers of each pixel, kept so that it can be laid down many times.
package struct Stencil: Sendable {
  package let bounds: PixelRect
  fileprivate var levels: [UInt8]

  /// The memory that it takes.
  package var byteCount: Int { levels.count }

  fileprivate var stride: Int { bounds.width + Int(PIXELS_COVERAGE_PADDING) }

  /// Makes one that covers nothing.
  package init(_ bounds: PixelRect) {
    self.bounds = bounds
    let count = (bounds.width + Int(PIXELS_COVERAGE_PADDING)) * bounds.height
    levels = Array(repeating: 0, count: count)
  }

  /// The caller pays for the work.
  package init(_ path: Path, by map: Affine) throws(RenderError) {
    self.init(PixelRect(covering: map.apply(to: path.bounds)))
    guard !bounds.isEmpty else { return }
    let bitmap = try Bitmap(bounds, budget: nil)
    try Canvas(bitmap).draw(Shape(path: path, fill: .black), by: map)
    let (rows, stride) = (bitmap.area(bounds), stride)
    levels.withUnsafeMutableBufferPointer { levels in
      for y in 0..<rows.height {
        for x in 0..<rows.width {
          levels[y * stride + x] = UInt8(truncatingIfNeeded: rows.pixels[y * rows.stride + x] >> 24)
        }
      }
    }
  }

  /// Moves each level by 4 at most, to one of 33. Two levels that made a full one still do.
  package mutating func coarsen() {
    levels = levels.map { UInt8(clamping: (Int($0) + 4) / 8 * 8) }
  }

  /// Adds what another covers, moved by whole pixels. Shapes that abut then show no seam.
  package mutating func add(_ other: Stencil, x: Int, y: Int) {
    let placed = other.bounds.offset(x: x, y: y)
    let part = bounds.intersection(placed)
    guard !part.isEmpty else { return }
    let stride = stride
    let to = (part.minY - bounds.minY) * stride + part.minX - bounds.minX
    let from = (part.minY - placed.minY) * other.stride + part.minX - placed.minX
    levels.withUnsafeMutableBufferPointer { sums in
      other.levels.withUnsafeBufferPointer { levels in
        pixels_add_coverage(
          sums.baseAddress! + to, stride, levels.baseAddress! + from, other.stride, part.width,
          part.height)
      }
    }
  }
}

extension Canvas {
  /// The stencil lies within the clip.
  package func fill(_ stencil: Stencil, with color: Color) {
    pixels_fill_coverage(
      bitmap.area(stencil.bounds), stencil.levels, stencil.stride, color.pixel(in: colorSpace))
  }
}
