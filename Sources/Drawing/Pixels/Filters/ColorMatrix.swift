import Glibc
import ViewTree

/// Four rows of five numbers, which take straight red, green, blue, alpha and 1 to a new colour.
struct ColorMatrix: Sendable {
  let numbers: [Float]

  /// By the formulas of W3C's Filter Effects. Nil for a filter that is no matrix.
  init?(_ filter: View.Filter) {
    if let given = filter.colorMatrix {
      self.init(numbers: given)
    } else if let factor = filter.brightness {
      self.init(slope: factor, intercept: 0)
    } else if let factor = filter.contrast {
      self.init(slope: factor, intercept: (1 - factor) / 2)
    } else if let amount = filter.invert {
      self.init(slope: 1 - 2 * amount, intercept: amount)
    } else if let factor = filter.saturate {
      self.init(rows: Self.sum((1 - factor, Self.roughGrey), (factor, Self.identity)))
    } else if let amount = filter.grayscale {
      self.init(rows: Self.sum((amount, Self.grey), (1 - amount, Self.identity)))
    } else if let amount = filter.sepia {
      self.init(rows: Self.sum((amount, Self.sepia), (1 - amount, Self.identity)))
    } else if let angle = filter.hueRotate {
      self.init(
        rows: Self.sum(
          (1 - cos(angle), Self.roughGrey), (cos(angle), Self.identity), (sin(angle), Self.turn)))
    } else {
      return nil
    }
  }

  /// One that leaves alpha alone.
  init(rows: Rows, intercept: Double = 0) {
    self.init(numbers: rows.flatMap { [$0.x, $0.y, $0.z, 0, intercept] } + [0, 0, 0, 1, 0])
  }

  private init(numbers: [Double]) { self.numbers = numbers.map(Float.init) }

  private init(slope: Double, intercept: Double) {
    self.init(rows: Self.sum((slope, Self.identity)), intercept: intercept)
  }

  typealias Rows = [SIMD3<Double>]

  private static func sum(_ terms: (weight: Double, rows: Rows)...) -> Rows {
    (0..<3).map { row in terms.reduce(.zero) { $0 + $1.weight * $1.rows[row] } }
  }

  private static let identity: Rows = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
  private static let grey = Rows(repeating: [0.2126, 0.7152, 0.0722], count: 3)
  private static let roughGrey = Rows(repeating: [0.213, 0.715, 0.072], count: 3)
  private static let sepia: Rows = [
    [0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131],
  ]
  private static let turn: Rows = [
    [-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072],
  ]
}
