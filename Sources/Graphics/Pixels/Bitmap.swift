import Budgeting
import CPixels
import ViewTree

/// Premultiplied pixels in Cairo's layout, which start transparent.
///
/// A bitmap has a place, `bounds`, so that a group or a band shares the coordinates of what it is
/// part of. Threads may write to separate rows of one bitmap.
package final class Bitmap: @unchecked Sendable {
  package let bounds: PixelRect
  /// What the values mean. Colours are converted to it as they are painted.
  package let colorSpace: Color.Space
  private let pixels: UnsafeMutablePointer<UInt32>
  private let stride: Int
  private let lease: MemoryBudget.Lease?
  /// The memory that it takes, with the padding of its rows.
  package let byteCount: Int

  /// An empty `bounds` gives one pixel, so that no kernel meets a bitmap without any.
  package init(_ area: PixelRect, colorSpace: Color.Space = .sRGB, budget: Budget?)
    throws(RenderError)
  {
    let bounds = area.isEmpty ? PixelRect(width: 1, height: 1) : area
    let stride = (bounds.width + 7) / 8 * 8 + Int(PIXELS_ROW_PADDING)
    let bytes = 4 * Double(stride) * Double(bounds.height)
    lease = try budget?.lease(bytes)
    // Kernels index with 32 bits.
    guard bytes < 8e9, let memory = PixelMemory.allocate(Int(bytes)) else {
      throw RenderError(
        .limit, "there is not enough memory for \(bounds.width) × \(bounds.height) pixels")
    }
    self.bounds = bounds
    self.colorSpace = colorSpace
    self.stride = stride
    byteCount = Int(bytes)
    pixels = memory.assumingMemoryBound(to: UInt32.self)
  }

  /// Makes a bitmap from pixels, row by row.
  package convenience init(width: Int, height: Int, premultiplied values: [UInt32])
    throws(RenderError)
  {
    try self.init(PixelRect(width: width, height: height), budget: nil)
    for y in 0..<height {
      _ = UnsafeMutableBufferPointer(start: row(y), count: width).update(
        fromContentsOf: values[y * width..<(y + 1) * width])
    }
  }

  deinit { PixelMemory.release(pixels, count: byteCount) }

  /// Lends part of the bitmap to a kernel. It must lie within `bounds`.
  package func area(_ part: PixelRect? = nil) -> PixelArea {
    let part = part ?? bounds
    precondition(part.isEmpty || part.intersection(bounds) == part)
    return PixelArea(
      pixels: part.isEmpty
        ? pixels : pixels + (part.minY - bounds.minY) * stride + (part.minX - bounds.minX),
      stride: stride,
      x: part.minX, y: part.minY, width: max(0, part.width), height: max(0, part.height))
  }

  /// The first pixel of a row, for a codec to fill or read.
  package func row(_ y: Int) -> UnsafeMutablePointer<UInt32> { pixels + (y - bounds.minY) * stride }

  /// Whether every pixel has full alpha.
  package var isOpaque: Bool { pixels_are_opaque(area()) }

  /// Straight RGBA, row by row.
  package var rgba: [UInt8] {
    let rowBytes = 4 * bounds.width
    return Array(unsafeUninitializedCapacity: rowBytes * bounds.height + 32) { bytes, count in
      for y in 0..<bounds.height {
        pixels_export_row(
          bytes.baseAddress! + y * rowBytes, row(bounds.minY + y), bounds.width, true)
      }
      count = rowBytes * bounds.height
    }
  }

  /// The bitmap at half its size along the chosen axes. The minimum edges should be even.
  package func halved(across: Bool, down: Bool, budget: Budget?) throws(RenderError) -> Bitmap {
    let x = across ? 1 : 0
    let y = down ? 1 : 0
    let size = PixelRect(width: bounds.width, height: bounds.height).halved(x: x, y: y)
    let half = try Bitmap(
      size.offset(x: bounds.minX >> x, y: bounds.minY >> y), colorSpace: colorSpace, budget: budget)
    pixels_halve(half.area(), area(), across, down)
    return half
  }

  /// The same picture with other bounds: cut, or padded with transparency.
  package func covering(_ area: PixelRect, budget: Budget?) throws(RenderError) -> Bitmap {
    if area == bounds { return self }
    let result = try Bitmap(area, colorSpace: colorSpace, budget: budget)
    Canvas(result).draw(self)
    return result
  }

  /// The same picture over a colour.
  package func matted(on color: Color) throws(RenderError) -> Bitmap {
    if isOpaque { return self }
    let canvas = Canvas(try Bitmap(bounds, colorSpace: colorSpace, budget: nil))
    canvas.fill(with: color)
    canvas.draw(self)
    return canvas.bitmap
  }

  /// Fills all that lies outside `inner` with the nearest pixel of it.
  package func extendEdges(of inner: PixelRect) {
    guard !inner.isEmpty else { return }
    let left = inner.minX - bounds.minX
    let right = inner.maxX - bounds.minX
    for y in inner.minY..<inner.maxY {
      row(y).update(repeating: row(y)[left], count: left)
      (row(y) + right).update(repeating: row(y)[right - 1], count: bounds.width - right)
    }
    for y in bounds.minY..<inner.minY { row(y).update(from: row(inner.minY), count: bounds.width) }
    for y in inner.maxY..<bounds.maxY {
      row(y).update(from: row(inner.maxY - 1), count: bounds.width)
    }
  }
}

extension Color {
  /// Premultiplied 0xAARRGGBB.
  func pixel(in space: Space) -> UInt32 {
    let parts = components(in: space)
    let opacity = alpha.clamped(to: 0...1) * 255
    func level(_ component: Double) -> UInt32 {
      UInt32(component.clamped(to: 0...1) * opacity + 0.5)
    }
    return level(1) << 24 | level(parts.x) << 16 | level(parts.y) << 8 | level(parts.z)
  }
}

extension Double {
  /// An opacity, from 0 to 255.
  var level: UInt32 { UInt32(clamped(to: 0...1) * 255 + 0.5) }
}

extension PixelMap {
  init(_ m: Affine) { self.init(a: m.a, b: m.b, c: m.c, d: m.d, tx: m.tx, ty: m.ty) }
}
