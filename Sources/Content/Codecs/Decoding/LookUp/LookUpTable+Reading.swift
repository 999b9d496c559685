import Budgeting
import FileAccess
import Pixels
import ViewTree

extension LookUpTable {
  /// Reads a .cube file, a Hald image, or an image of 8×8 tiles. Its content tells which it is.
  package init(_ file: FileBytes, limits: Limits, budget: Budget) throws(RenderError) {
    try file.refuseLFSPointer()
    if file.buffer.starts(with: [0xFF, 0xFE]) || file.buffer.starts(with: [0xFE, 0xFF]) {
      throw RenderError(.asset, "it is text in UTF-16; save it as UTF-8")
    }
    // Text has no zeros.
    guard ImageFile.recognizes(file) || file.buffer.prefix(32).contains(0) else {
      var reader = CubeReader(file, budget: budget)
      self = try reader.read()
      return
    }
    let image = try TableImage(ImageFile(file, pixelLimit: limits.imagePixels), budget: budget)
    self.init(cube: try image.cube(budget: budget))
  }
}

/// A square image that holds each node of a cube as a pixel.
private struct TableImage {
  private let rgba: [UInt8]
  private let side: Int
  /// The nodes along each axis.
  private let size: Int
  private let lease: MemoryBudget.Lease

  init(_ file: ImageFile, budget: Budget) throws(RenderError) {
    let sides = file.size
    let level = (2...16).first {
      sides.numbers == [Double](repeating: Double($0 * $0 * $0), count: 2)
    }
    guard let level else {
      let found = sides.numbers.map(\.compactDescription).joined(separator: " × ")
      let forms =
        "a Hald image, whose side is a cube such as 512, or 512 × 512 pixels of 8 × 8 tiles"
      throw RenderError(.asset, "expected \(forms), but it has \(found)")
    }
    lease = try budget.lease(8 * sides.width * sides.height)
    (side, _, rgba) = try file.storedPixels()
    size = level * level
  }

  /// At 512 pixels, both layouts fit. In the right one, neighbours in the cube are alike.
  func cube(budget: Budget) throws(RenderError) -> LookUpTable.Grid {
    let isTiled = side == 512 && roughness(by: tiledPixel) < roughness(by: { $0 })
    let grid = try LookUpTable.Grid(size: size, isCube: true, budget: budget)
    for node in grid.nodes.indices {
      grid.nodes[node] = color(at: isTiled ? tiledPixel(node) : node)
    }
    return grid
  }

  /// Red runs across a tile and green down it, and there is a tile for each blue.
  private func tiledPixel(_ node: Int) -> Int {
    let blue = node / 4096
    return (blue / 8 * 64 + node / 64 % 64) * 512 + blue % 8 * 64 + node % 64
  }

  private func color(at pixel: Int) -> SIMD4<Float> {
    SIMD4(Float(rgba[4 * pixel]), Float(rgba[4 * pixel + 1]), Float(rgba[4 * pixel + 2]), 0) / 255
  }

  private func roughness(by pixel: (Int) -> Int) -> Float {
    stride(from: 0, to: size * size * (size - 1), by: 61).reduce(0) { sum, node in
      let isLastGreen = node / size % size == size - 1
      return (isLastGreen ? [size * size] : [size, size * size]).reduce(sum) { sum, step in
        let change = color(at: pixel(node + step)) - color(at: pixel(node))
        return sum + (change * change).sum()
      }
    }
  }
}
