import Budgeting
import CPixels
import ViewTree

/// A table of colours: a line that is applied to each component, a cube, or one after the other.
package struct LookUpTable: Sendable {
  /// Colours at even steps of the input. It changes only while it is being read from its file.
  package final class Grid: @unchecked Sendable {
    /// The nodes along each axis; at least 2.
    package let size: Int
    /// Red, green, blue and a spare number. In a cube, red varies fastest.
    package let nodes: UnsafeMutableBufferPointer<SIMD4<Float>>
    /// The inputs of the first and of the last node.
    package var domain: (low: SIMD3<Float>, high: SIMD3<Float>) = (.zero, .one)
    private let lease: MemoryBudget.Lease

    /// Makes a black line or cube.
    package init(size: Int, isCube: Bool, budget: Budget) throws(RenderError) {
      let count = isCube ? size * size * size : size
      lease = try budget.lease(16 * Double(count))
      try budget.spend(10 * Double(count), on: .decoding)
      self.size = size
      nodes = .allocate(capacity: count)
      nodes.initialize(repeating: .zero)
    }

    deinit { nodes.deallocate() }

    /// Valid for as long as the grid lives.
    var forKernel: ColorGrid {
      let perUnit = Float(size - 1) / (domain.high - domain.low)
      return ColorGrid(
        nodes: UnsafeRawPointer(nodes.baseAddress)?.assumingMemoryBound(to: Float.self),
        size: Int32(size), low: (domain.low.x, domain.low.y, domain.low.z),
        perUnit: (perUnit.x, perUnit.y, perUnit.z))
    }
  }

  let line, cube: Grid?

  package init(line: Grid? = nil, cube: Grid?) {
    self.line = line
    self.cube = cube
  }
}
