// The standard library has no trigonometry, and these targets import nothing else, so that any
// platform can link them. Both functions are good to a few units in the last place.

extension Point {
  /// The unit vector at an angle in radians: its cosine and its sine.
  init(angle: Double) {
    let near = abs(angle) < 1e6 ? angle : angle.remainder(dividingBy: 2 * .pi)
    let quarters = (near * (2 / .pi)).rounded()
    // π/2 in two parts. The first has few enough bits for its product to be exact.
    let rest = (near - quarters * 1.570_796_326_734_125_6) - quarters * 6.077_100_506_506_192e-11
    let square = rest * rest
    var cosine = 1.0
    var sine = 1.0
    // Taylor's series by Horner's rule, from the last term.
    for term in 0..<9 {
      let power = Double(18 - 2 * term)
      cosine = 1 - cosine * square * (1 / (power * (power - 1)))
      sine = 1 - sine * square * (1 / (power * (power + 1)))
    }
    sine *= rest
    switch Int(saturating: quarters) & 3 {
    case 0: self.init(x: cosine, y: sine)
    case 1: self.init(x: -sine, y: cosine)
    case 2: self.init(x: -cosine, y: -sine)
    default: self.init(x: sine, y: -cosine)
    }
  }

  /// The direction of the vector in radians, from −π to π.
  package var angle: Double {
    if self == .zero { return 0 }
    var slope = min(abs(x), abs(y)) / max(abs(x), abs(y))
    // Halving the angle twice lets the series end after a dozen terms.
    for _ in 0..<2 { slope /= 1 + (1 + slope * slope).squareRoot() }
    var sum = 0.0
    for power in stride(from: 25.0, through: 1, by: -2) { sum = 1 / power - sum * slope * slope }
    let inOctant = 4 * slope * sum
    let inQuadrant = abs(y) > abs(x) ? .pi / 2 - inOctant : inOctant
    let inHalf = x < 0 ? .pi - inQuadrant : inQuadrant
    return y < 0 ? -inHalf : inHalf
  }
}
