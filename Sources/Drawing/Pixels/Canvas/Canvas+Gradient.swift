import CPixels
import Glibc
import ViewTree

extension Canvas {
  /// Fills the clip with a gradient. `map` leads from the unit square.
  package func fill(with gradient: Gradient, by map: Affine) {
    guard !clip.isEmpty, !gradient.colors.isEmpty, let toUnit = map.inverse else { return }
    let span = gradient.endPoint - gradient.startPoint
    let (kind, frame): (GradientKind, Affine) =
      switch gradient.type {
      case .axial: (.axial, Affine(a: span.x, b: span.y, c: -span.y, d: span.x))
      case .radial: (.radial, Affine(a: span.x, d: span.y))
      case .conic: (.conic, Transform.rotate(atan2(span.y, span.x)).affine)
      }
    // A gradient without a length is past its end everywhere.
    guard let toGradient = frame.translated(by: gradient.startPoint).inverse else {
      return fill(with: gradient.colors[gradient.colors.count - 1])
    }
    let stretch = frame.then(map).stretch
    let ramp = gradient.ramp(
      count: Int(saturating: 8 * max(stretch.width, stretch.height)).clamped(to: 256...16_384))
    pixels_gradient(
      bitmap.area(clip), PixelMap(toUnit.then(toGradient)), kind, ramp, Int32(ramp.count))
  }
}

extension Gradient {
  /// Colours at even steps from 0 to 1. Components blend before premultiplying, so `clear` pulls
  /// towards black as on iOS.
  fileprivate func ramp(count: Int) -> [UInt32] {
    let stops =
      locations.count == colors.count
      ? locations : colors.indices.map { Double($0) / Double(max(1, colors.count - 1)) }
    var next = 0
    return (0..<count).map { step in
      let position = Double(step) / Double(count - 1)
      while next < stops.count, stops[next] <= position { next += 1 }
      guard next > 0, next < stops.count else { return colors[next == 0 ? 0 : next - 1].pixel }
      let from = colors[next - 1]
      let to = colors[next]
      let t = (position - stops[next - 1]) / (stops[next] - stops[next - 1])
      return Color(
        red: from.red + (to.red - from.red) * t, green: from.green + (to.green - from.green) * t,
        blue: from.blue + (to.blue - from.blue) * t, alpha: from.alpha + (to.alpha - from.alpha) * t
      ).pixel
    }
  }
}
