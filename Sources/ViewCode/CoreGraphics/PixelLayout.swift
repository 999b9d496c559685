import Pixels

/// How 8-bit pixels lie in the memory of a program's own bitmap.
struct PixelLayout: Sendable {
  let width, height, bytesPerRow, pixelBytes: Int
  let space: CGColorSpace
  let info: CGBitmapInfo
  let alphaInfo: CGImageAlphaInfo
  /// The offsets of blue, green and red in a pixel.
  private let colors: [Int]
  private let alpha: Int?

  var byteCount: Int { bytesPerRow * height }
  var isOpaque: Bool { alpha == nil }
  var isStraight: Bool { alphaInfo == .first || alphaInfo == .last }

  /// Gives nil for other depths, and for wide colour. 0 for `bytesPerRow` packs the rows.
  init?(
    width: Int, height: Int, bitsPerComponent: Int, bytesPerRow: Int, space: CGColorSpace,
    info: CGBitmapInfo
  ) {
    guard (1...1 << 20).contains(width), (1...1 << 20).contains(height), bitsPerComponent == 8,
      space != .wide,
      let alphaInfo = CGImageAlphaInfo(rawValue: info.intersection(.alphaInfoMask).rawValue),
      (space.model == .rgb) != [.none, .alphaOnly].contains(alphaInfo) || alphaInfo == .alphaOnly
    else { return nil }
    let isFirst = [.premultipliedFirst, .first, .noneSkipFirst].contains(alphaInfo)
    let order = (isFirst ? [3, 2, 1, 0] : [2, 1, 0, 3]).map {
      info.contains(.byteOrder32Little) ? 3 - $0 : $0
    }
    switch alphaInfo {
    case .none: (pixelBytes, colors, alpha) = (1, [0, 0, 0], nil)
    case .alphaOnly: (pixelBytes, colors, alpha) = (1, [], 0)
    case .noneSkipFirst, .noneSkipLast: (pixelBytes, colors, alpha) = (4, Array(order[..<3]), nil)
    default: (pixelBytes, colors, alpha) = (4, Array(order[..<3]), order[3])
    }
    guard bytesPerRow == 0 || (width * pixelBytes..<1 << 32).contains(bytesPerRow) else {
      return nil
    }
    self.bytesPerRow = max(bytesPerRow, width * pixelBytes)
    (self.width, self.height, self.space, self.info, self.alphaInfo) = (
      width, height, space, info, alphaInfo
    )
  }

  /// An area of the memory, as a bitmap at the origin.
  func read(_ area: PixelRect, from memory: UnsafeRawPointer) throws -> Bitmap {
    let bitmap = try Bitmap(PixelRect(width: area.width, height: area.height), budget: nil)
    for y in 0..<area.height {
      let row = bitmap.row(y)
      for x in 0..<area.width {
        let pixel = (memory + offset(x: area.minX + x, y: area.minY + y)).assumingMemoryBound(
          to: UInt8.self)
        let opacity = alpha.map { UInt32(pixel[$0]) } ?? 255
        row[x] = colors.indices.reduce(opacity << 24) { sum, channel in
          let level = UInt32(pixel[colors[channel]])
          return sum | (isStraight ? (level * opacity + 127) / 255 : min(level, opacity))
            << (8 * channel)
        }
      }
    }
    return bitmap
  }

  /// Puts a bitmap that lies at the origin in an area of the memory.
  func write(_ bitmap: Bitmap, in area: PixelRect, to memory: UnsafeMutableRawPointer) {
    for y in 0..<min(area.height, bitmap.bounds.height) {
      let row = bitmap.row(y)
      for x in 0..<min(area.width, bitmap.bounds.width) {
        let pixel = (memory + offset(x: area.minX + x, y: area.minY + y)).assumingMemoryBound(
          to: UInt8.self)
        let levels = unsafeBitCast(row[x], to: SIMD4<UInt8>.self)
        pixel.update(repeating: levels.w, count: pixelBytes)
        for channel in colors.indices { pixel[colors[channel]] = levels[channel] }
        guard alphaInfo == .none else { continue }
        pixel[0] = UInt8(
          (SIMD4<Int>(truncatingIfNeeded: levels) &* [28, 151, 77, 0]).wrappedSum() >> 8)
      }
    }
  }

  private func offset(x: Int, y: Int) -> Int { y * bytesPerRow + x * pixelBytes }
}
