import Budgeting
import ViewTree
import WorkerThreads

extension Bitmap {
  /// The picture with an edge of `width` pixels around `body`, which is the same picture without
  /// its shadows. They lie under the edge, as does any other faint paint. The bounds must leave
  /// room for it.
  ///
  /// The silhouette ends where alpha falls through half of its highest value, which is measured
  /// unless it is given. `pixel` is how much of the width one pixel spans along each axis.
  package func dieCut(
    around body: Bitmap, width: Double, color: Color, highestAlpha: UInt8? = nil,
    pixel: Size = Size(width: 1, height: 1), workers: Workers
  ) throws -> Bitmap {
    let budget = workers.budget
    let scratch = try budget.lease(20 * bounds.area)
    defer { withExtendedLifetime(scratch) {} }
    let distances = try body.distancesFromSilhouette(
      highestAlpha: highestAlpha, pixel: pixel, workers: workers)
    let result = try Bitmap(bounds, colorSpace: colorSpace, budget: budget)
    let ink = channels(of: color.pixel(in: colorSpace))
    for y in bounds.minY..<bounds.maxY {
      let whole = row(y)
      let plain = body.row(y)
      let cut = result.row(y)
      for x in 0..<bounds.width {
        let distance = distances[(y - bounds.minY) * bounds.width + x]
        let coverage = (Float(width) + 0.5 - distance).clamped(to: 0...1)
        cut[x] = whole[x]
        guard coverage > 0, plain[x] >> 24 < 255 else { continue }
        // The body keeps its own antialiased edge.
        let top = channels(of: plain[x]) * (2.5 - distance).clamped(to: 0...1)
        let picture = channels(of: whole[x])
        let under = top.w > 0 ? .zero : picture
        let edge = ink + under * (1 - ink.w / 255)
        let covered = top + edge * (1 - top.w / 255)
        let mixed = picture + (covered - picture) * coverage
        cut[x] = unsafeBitCast(SIMD4<UInt8>(mixed + 0.5, rounding: .towardZero), to: UInt32.self)
      }
    }
    return result
  }

  /// For each pixel, row by row; −1 inside.
  ///
  /// The contour is found between pixel centres, once along the columns and once along the rows, so
  /// a smooth edge gives a smooth outline.
  private func distancesFromSilhouette(highestAlpha: UInt8?, pixel: Size, workers: Workers) throws
    -> [Float]
  {
    let columns = bounds.width
    let rows = bounds.height
    var levels = [UInt8](repeating: 0, count: columns * rows)
    for y in 0..<rows {
      let pixels = row(bounds.minY + y)
      for x in 0..<columns { levels[y * columns + x] = UInt8(truncatingIfNeeded: pixels[x] >> 24) }
    }
    let alpha = levels
    let threshold = Float((highestAlpha ?? levels.max() ?? 0) / 2) + 0.5
    let passes = [
      ContourDistance(
        lines: rows, length: columns, lineStep: columns, step: 1,
        spacing: (pixel.height, pixel.width)),
      ContourDistance(
        lines: columns, length: rows, lineStep: 1, step: columns,
        spacing: (pixel.width, pixel.height)),
    ]
    let fields = try workers.map(passes) {
      try $0.squared(alpha: alpha, threshold: threshold, budget: workers.budget)
    }
    return alpha.indices.map {
      Float(alpha[$0]) > threshold ? -1 : min(fields[0][$0], fields[1][$0]).squareRoot()
    }
  }
}

/// From 0 to 255, with alpha last.
private func channels(of pixel: UInt32) -> SIMD4<Float> {
  SIMD4(unsafeBitCast(pixel, to: SIMD4<UInt8>.self))
}

/// The exact distance to the points where a contour crosses the columns of a grid, in time linear
/// in the pixels.
///
/// It is Felzenszwalb and Huttenlocher's transform, started from fractional distances.
private struct ContourDistance {
  let lines, length, lineStep, step: Int
  let spacing: (lines: Double, columns: Double)

  func squared(alpha: [UInt8], threshold: Float, budget: Budget) throws(RenderError) -> [Float] {
    var field = [Float](repeating: .infinity, count: alpha.count)
    for order in [Array(0..<lines), (0..<lines).reversed()] {
      var crossings = [Float](repeating: .infinity, count: length)
      for (previous, line) in zip(order, order.dropFirst()) {
        for column in 0..<length {
          let index = line * lineStep + column * step
          let before = Float(alpha[previous * lineStep + column * step])
          let here = Float(alpha[index])
          crossings[column] =
            (before > threshold) == (here > threshold)
            ? crossings[column] + 1 : (threshold - here) / (before - here)
          field[index] = min(field[index], crossings[column])
        }
      }
    }
    var envelope: [(apex: Double, height: Double, from: Double)] = []
    for line in 0..<lines {
      try budget.checkDeadline()
      envelope.removeAll(keepingCapacity: true)
      for column in 0..<length {
        let apex = Double(column) * spacing.columns
        let distance = Double(field[line * lineStep + column * step]) * spacing.lines
        guard distance.isFinite else { continue }
        var from = -Double.infinity
        while let last = envelope.last {
          from =
            (distance * distance + apex * apex - last.height - last.apex * last.apex)
            / (2 * (apex - last.apex))
          if from > last.from { break }
          envelope.removeLast()
        }
        envelope.append((apex, distance * distance, from))
      }
      var lowest = 0
      for column in 0..<length where !envelope.isEmpty {
        let position = Double(column) * spacing.columns
        while lowest + 1 < envelope.count, envelope[lowest + 1].from < position {
          lowest += 1
        }
        let along = position - envelope[lowest].apex
        field[line * lineStep + column * step] = Float(along * along + envelope[lowest].height)
      }
    }
    return field
  }
}
