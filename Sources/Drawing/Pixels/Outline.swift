import ViewTree
import WorkerThreads

extension Bitmap {
  /// The silhouette grown by `width` pixels, in one colour. The bounds must leave room for it.
  ///
  /// The silhouette ends where alpha falls through half of its highest value. That contour is found
  /// between pixel centres, once along the columns and once along the rows, so a smooth edge gives
  /// a smooth outline.
  package func outline(width: Double, color: Color, budget: MemoryBudget, workers: Workers) throws
    -> Bitmap
  {
    let columns = bounds.width
    let rows = bounds.height
    let scratch = try budget.lease(20 * bounds.area)
    defer { withExtendedLifetime(scratch) {} }
    var levels = [UInt8](repeating: 0, count: columns * rows)
    for y in 0..<rows {
      let pixels = row(bounds.minY + y)
      for x in 0..<columns { levels[y * columns + x] = UInt8(truncatingIfNeeded: pixels[x] >> 24) }
    }
    let alpha = levels
    let threshold = Float((levels.max() ?? 0) / 2) + 0.5
    let fields = try workers.map([false, true]) { isTransposed in
      try ContourDistance(
        lines: isTransposed ? columns : rows, length: isTransposed ? rows : columns,
        lineStep: isTransposed ? 1 : columns,
        step: isTransposed ? columns : 1
      ).squared(alpha: alpha, threshold: threshold, deadline: workers.deadline)
    }

    let result = try Bitmap(bounds, budget: budget)
    let shades = (0...255).map { color.faded(by: Double($0) / 255).pixel }
    for y in 0..<rows {
      let pixels = result.row(bounds.minY + y)
      for x in 0..<columns {
        let index = y * columns + x
        let distance =
          Float(alpha[index]) > threshold
          ? -1 : min(fields[0][index], fields[1][index]).squareRoot()
        pixels[x] = shades[Int((Float(width) + 0.5 - distance).clamped(to: 0...1) * 255 + 0.5)]
      }
    }
    return result
  }
}

/// The exact distance to the points where a contour crosses the columns of a grid, in time linear
/// in the pixels.
///
/// It is Felzenszwalb and Huttenlocher's transform, started from fractional distances.
private struct ContourDistance {
  let lines, length, lineStep, step: Int

  func squared(alpha: [UInt8], threshold: Float, deadline: Deadline) throws(RenderError) -> [Float]
  {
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
      try deadline.check()
      envelope.removeAll(keepingCapacity: true)
      for column in 0..<length {
        let apex = Double(column)
        let distance = Double(field[line * lineStep + column * step])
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
        while lowest + 1 < envelope.count, envelope[lowest + 1].from < Double(column) {
          lowest += 1
        }
        let along = Double(column) - envelope[lowest].apex
        field[line * lineStep + column * step] = Float(along * along + envelope[lowest].height)
      }
    }
    return field
  }
}
