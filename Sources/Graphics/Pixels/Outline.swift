import CPixels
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
    let scratch = try workers.budget.lease(10 * bounds.area)
    defer { withExtendedLifetime(scratch) {} }
    let threshold = Float((highestAlpha ?? body.highestAlpha) / 2) + 0.5
    // The contour is found between pixel centres, once along the columns and once along the rows,
    // so a smooth edge gives a smooth outline.
    let fields = try workers.map([false, true]) { isTurned in
      body.squaredDistances(
        by: ContourGrid(
          isTurned: isTurned, threshold: threshold,
          lineSpacing: isTurned ? pixel.width : pixel.height,
          columnSpacing: isTurned ? pixel.height : pixel.width, reach: width + 1, scratch: nil))
    }
    let result = try Bitmap(bounds, colorSpace: colorSpace, budget: workers.budget)
    result.copy(bounds, from: self)
    fields[0].withUnsafeBufferPointer { upright in
      fields[1].withUnsafeBufferPointer { turned in
        var edge = DieCut(
          upright: upright.baseAddress, turned: turned.baseAddress, threshold: threshold,
          width: Float(width), color: color.pixel(in: colorSpace))
        pixels_die_cut(result.area(), body.area(), &edge)
      }
    }
    return result
  }

  private var highestAlpha: UInt8 {
    var highest: UInt8 = 0
    pixels_highest_alpha(area(), &highest)
    return highest
  }

  private func squaredDistances(by layout: ContourGrid) -> [Float] {
    let count = bounds.width * bounds.height
    var grid = layout
    grid.scratch = .allocate(byteCount: count + 24 * max(bounds.width, bounds.height), alignment: 8)
    defer { grid.scratch.deallocate() }
    return Array(unsafeUninitializedCapacity: count) { field, filled in
      pixels_contour_distances(field.baseAddress, area(), &grid)
      filled = count
    }
  }
}
