import CPixels
import Pixels
import ViewTree
import WorkerThreads

/// How often each colour occurs, in cells of 5, 6 and 5 bits.
final class ColorCensus {
  private var cells = [ColorCell](repeating: ColorCell(), count: Int(PIXELS_COLOR_CELLS))

  func add(_ bitmap: Bitmap, weight: Int) {
    pixels_count_colors(&cells, bitmap.area(), UInt64(weight))
  }

  fileprivate var swatches: [Swatch] {
    cells.enumerated().filter { $1.count > 0 }.map { index, cell in
      let sums = SIMD4(Float(cell.red), Float(cell.green), Float(cell.blue), 0)
      return Swatch(cell: index, color: sums / Float(cell.count), weight: Float(cell.count))
    }
  }
}

/// The colours of a GIF, chosen by splitting the group of colours whose error is the largest.
///
/// A pixel takes its nearest colour, or by an ordered pattern the one on its other side. That
/// depends only on its value and its place, so what stays still does not crawl, and a colour of the
/// palette is never dithered.
struct Palette: Sendable {
  static let transparent: UInt8 = 0

  /// The colours as 0xRRGGBB, after the transparent entry.
  private let colors: [UInt32]
  /// Each cell of the census has the two colours that its pixels lie between.
  private let pairs: [UInt8]

  init(_ census: ColorCensus, count: Int, workers: Workers) throws(RenderError) {
    let swatches = census.swatches
    var groups = [Cluster(swatches)]
    while groups.count < count,
      let worst = groups.indices.max(by: { groups[$0].error < groups[$1].error }),
      let (low, high) = groups[worst].split()
    {
      groups[worst] = low
      groups.append(high)
    }
    let chosen = groups.map { $0.color.rounded(.toNearestOrEven) }
    colors = [0] + chosen.map { UInt32($0.x) << 16 | UInt32($0.y) << 8 | UInt32($0.z) }
    let shares = stride(from: 0, to: swatches.count, by: 2048).map { swatches[$0...].prefix(2048) }
    let found = try workers.map(shares) { $0.map { Self.pair(around: $0.color, among: chosen) } }
    var pairs = [UInt8](repeating: 1, count: 2 * Int(PIXELS_COLOR_CELLS))
    for (swatch, pair) in zip(swatches, found.joined()) {
      pairs[2 * swatch.cell] = UInt8(pair.near + 1)
      pairs[2 * swatch.cell + 1] = UInt8(pair.beyond + 1)
    }
    self.pairs = pairs
  }

  /// The bits of an index.
  var depth: Int { max(2, Int.bitWidth - (colors.count - 1).leadingZeroBitCount) }

  /// Red, green and blue for every index.
  var table: [UInt8] {
    let padding = [UInt8](repeating: 0, count: 3 * (1 << depth - colors.count))
    return colors.flatMap { Int($0).bigEndianBytes(3) } + padding
  }

  /// The palette's index of each pixel, row by row. What is less than half opaque is transparent.
  func indices(of bitmap: Bitmap, dithers: Bool) -> [UInt8] {
    Array(unsafeUninitializedCapacity: Int(bitmap.bounds.area)) { indices, count in
      pixels_index_colors(indices.baseAddress, bitmap.area(), colors, pairs, dithers)
      count = Int(bitmap.bounds.area)
    }
  }

  private static func pair(around color: SIMD4<Float>, among colors: [SIMD4<Float>]) -> (
    near: Int, beyond: Int
  ) {
    func nearest(to target: SIMD4<Float>, except: Int?) -> Int {
      var best = (index: 0, error: Float.infinity)
      for index in colors.indices where index != except {
        let gap = colors[index] - target
        let error = (gap * gap * Swatch.importance).sum()
        if error < best.error { best = (index, error) }
      }
      return best.index
    }
    let near = nearest(to: color, except: nil)
    return (near, nearest(to: color + 2 * (color - colors[near]), except: near))
  }
}

/// The mean colour of one cell.
private struct Swatch: Sendable {
  /// How much the eye minds an error in red, green and blue.
  static let importance = SIMD4<Float>(3, 4, 2, 0)

  let cell: Int
  let color: SIMD4<Float>
  let weight: Float
}

/// Swatches that are to share one colour.
private struct Cluster {
  private let swatches: [Swatch]
  private let mean: SIMD4<Float>
  private let spread: SIMD4<Float>
  private let weight: Float

  init(_ swatches: [Swatch]) {
    self.swatches = swatches
    weight = max(1, swatches.reduce(0) { $0 + $1.weight })
    let mean = swatches.reduce(.zero) { $0 + $1.color * $1.weight } / weight
    let squares = swatches.reduce(.zero) { $0 + ($1.color - mean) * ($1.color - mean) * $1.weight }
    self.mean = mean
    spread = swatches.count > 1 ? squares * Swatch.importance : .zero
  }

  var error: Float { spread.sum() }

  /// A flat colour that outweighs the rest is kept as it is.
  var color: SIMD4<Float> {
    (swatches.first { $0.weight > weight / 2 }?.color ?? mean).clamped(
      lowerBound: .zero, upperBound: .init(repeating: 255))
  }

  /// Splits the cluster at the mean of the channel that varies most.
  func split() -> (Cluster, Cluster)? {
    let axis = (0..<3).max { spread[$0] < spread[$1] } ?? 0
    let sorted = swatches.sorted { $0.color[axis] < $1.color[axis] }
    guard sorted.count > 1 else { return nil }
    let cut = sorted.partitionPoint { $0.color[axis] < mean[axis] }.clamped(
      to: 1...sorted.count - 1)
    return (Cluster(Array(sorted[..<cut])), Cluster(Array(sorted[cut...])))
  }
}
