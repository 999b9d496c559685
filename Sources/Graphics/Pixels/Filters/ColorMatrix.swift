import Glibc
import ViewTree

/// Four rows of five numbers, which take straight red, green, blue, alpha and 1 to a new colour.
struct ColorMatrix: Sendable {
  let numbers: [Float]

  /// Follows W3C's Filter Effects, and gives nil for a filter that is no matrix.
  init?(_ filter: View.Filter) {
    switch filter {
    case .colorMatrix(let given): self.init(numbers: given)
    case .brightness(let factor): self.init(slope: factor, intercept: 0)
    case .contrast(let factor): self.init(slope: factor, intercept: (1 - factor) / 2)
    case .invert(let amount): self.init(slope: 1 - 2 * amount, intercept: amount)
    case .saturate(let factor):
      self.init(rows: Self.sum((1 - factor, Self.roughGrey), (factor, Self.identity)))
    case .grayscale(let amount):
      self.init(rows: Self.sum((amount, Self.grey), (1 - amount, Self.identity)))
    case .sepia(let amount):
      self.init(rows: Self.sum((amount, Self.sepia), (1 - amount, Self.identity)))
    case .hueRotate(let angle):
      self.init(
        rows: Self.sum(
          (1 - cos(angle), Self.roughGrey), (cos(angle), Self.identity), (sin(angle), Self.turn)))
    case .blur, .opaqueBlur, .pixellate, .vignette, .lut, .outline: return nil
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
