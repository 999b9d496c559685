/// An arc as SVG gives it: by its ends, its ellipse, and which of the four possible arcs is meant.
struct EllipticalArc {
  var from: Point
  var radii: Point
  var degrees: Double
  var isLarge: Bool
  var isClockwise: Bool
  var to: Point

  /// Cubics of at most an eighth of a turn each, which stay within 5 millionths of the radius.
  var segments: [Path.Segment] {
    if from == to { return [] }
    var ellipse = Affine(a: abs(radii.x), d: abs(radii.y)).then(
      Transform.rotate(degrees * .pi / 180).affine)
    guard let toCircle = ellipse.inverse else { return [.line(to)] }

    // Work where the ellipse is a unit circle, with the middle of the chord as origin. Radii too
    // small to span it grow.
    var half = toCircle.apply(toVector: (to - from) * 0.5)
    if half.length > 1 {
      ellipse = Affine(scale: half.length).then(ellipse)
      half = half * (1 / half.length)
    }
    let side: Double = isLarge == isClockwise ? -1 : 1
    let center = half.turned * (side * max(0, 1 / (half.length * half.length) - 1).squareRoot())
    let shortSweep = 2 * Point(x: center.length, y: half.length).angle
    let sweep = (isLarge ? 2 * .pi - shortSweep : shortSweep) * (isClockwise ? 1 : -1)
    guard sweep.isFinite, center.length.isFinite else { return [.line(to)] }

    let map = ellipse.translated(by: (from + to) * 0.5)
    var curves = Path.arc(around: center, from: -half - center, by: sweep).map { $0.applying(map) }
    // Rounding must not move the end.
    if case .curve(let first, let second, _) = curves.popLast() {
      curves.append(.curve(first, second, to))
    }
    return curves
  }
}
