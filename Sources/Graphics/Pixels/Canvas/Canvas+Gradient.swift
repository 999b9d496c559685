import CPixels
import Glibc
import ViewTree

extension Canvas {
  /// Fills the clip with a gradient. `map` leads from the unit square.
  package func fill(with gradient: Gradient, by map: Affine) throws(RenderError) {
    guard !clip.isEmpty, !gradient.colors.isEmpty, let toUnit = map.inverse else { return }
    guard gradient.startRadius == nil, gradient.endRadius == nil else {
      return try fill(betweenCirclesOf: gradient, toUnit: toUnit)
    }
    // iOS runs an axial gradient without a length from left to right.
    let isPoint = gradient.type == .axial && gradient.startPoint == gradient.endPoint
    let start = isPoint ? .zero : gradient.startPoint
    let span = isPoint ? Point(x: 1, y: 0) : gradient.endPoint - start
    let (kind, frame): (GradientKind, Affine) =
      switch gradient.type {
      case .axial: (.axial, Affine(a: span.x, b: span.y, c: -span.y, d: span.x))
      case .radial: (.radial, Affine(a: span.x, d: span.y))
      case .conic: (.conic, Transform.rotate(atan2(span.y, span.x)).affine)
      }
    // A radial gradient without an area is past its end everywhere.
    guard let toGradient = frame.translated(by: start).inverse else {
      return fill(with: gradient.colors[gradient.colors.count - 1])
    }
    let stretch = frame.then(map).stretch
    let length = max(stretch.width, stretch.height)
    let ramp = Ramp(gradient)
    let fromPixels = toUnit.then(toGradient)
    if kind == .axial, fromPixels.a == 0 {
      try budget.spend(Double(40 * clip.height + 10 * gradient.colors.count), on: .painting)
      for row in clip.bands(ofHeight: 1) {
        let position = gradient.type.position(of: fromPixels.apply(to: row.rect.center))
        pixels_fill(bitmap.area(row), ramp.color(at: position).pixel(in: colorSpace))
      }
      return
    }
    if length > Double(Ramp.mostEntries), ramp.isTooSteepForTable {
      return try fillPixelByPixel { center in
        ramp.color(at: gradient.type.position(of: fromPixels.apply(to: center)))
      }
    }
    let count = Int(saturating: 8 * length).clamped(to: 256...Ramp.mostEntries)
    try budget.spend(Double(20 * count + 10 * gradient.colors.count), on: .painting)
    let table = (0..<count).map {
      ramp.color(at: Double($0) / Double(count - 1)).pixel(in: colorSpace)
    }
    pixels_gradient(bitmap.area(clip), PixelMap(fromPixels), kind, table, Int32(count))
  }

  private func fill(betweenCirclesOf gradient: Gradient, toUnit: Affine) throws(RenderError) {
    let circles = RepeatingGradient.Geometry.radial(
      from: gradient.startPoint, fromRadius: gradient.startRadius ?? 0, to: gradient.endPoint,
      toRadius: gradient.endRadius ?? 0)
    let drawn =
      (gradient.extendsStart ? -.infinity : 0)...(gradient.extendsEnd ? Double.infinity : 1)
    let ramp = Ramp(gradient)
    try fillPixelByPixel { center in
      circles.position(of: toUnit.apply(to: center), within: drawn).map(ramp.color) ?? .clear
    }
  }
}

/// A gradient's colours from 0 to 1. Components blend before premultiplying, so `clear` pulls
/// towards black as on iOS.
private struct Ramp {
  private let colors: [Color]
  /// For each stop, the largest of the locations up to it.
  private let reached: [Double]
  private let stops: [Double]

  static let mostEntries = 16_384

  init(_ gradient: Gradient) {
    colors = gradient.colors
    let last = Double(max(1, colors.count - 1))
    let isPlaced = gradient.locations.count == colors.count
    stops = isPlaced ? gradient.locations : colors.indices.map { Double($0) / last }
    reached = stops.reduce(into: []) { $0.append(max($0.last ?? $1, $1)) }
  }

  /// Whether neighbours in the longest table could differ by more than a level.
  var isTooSteepForTable: Bool {
    zip(stops, stops.dropFirst()).contains { ($1 - $0) * Double(Self.mostEntries) < 255 }
  }

  func color(at position: Double) -> Color {
    let next = reached.partitionPoint { $0 <= position }
    guard next > 0, next < stops.count else { return colors[next == 0 ? 0 : next - 1] }
    let from = colors[next - 1]
    let to = colors[next]
    let t = (position - stops[next - 1]) / (stops[next] - stops[next - 1])
    return Color(
      red: from.red + (to.red - from.red) * t, green: from.green + (to.green - from.green) * t,
      blue: from.blue + (to.blue - from.blue) * t, alpha: from.alpha + (to.alpha - from.alpha) * t)
  }
}

extension Gradient.Kind {
  /// The position from 0 to 1 of a point in the gradient's own frame.
  fileprivate func position(of point: Point) -> Double {
    switch self {
    case .axial: return point.x.clamped(to: 0...1)
    case .radial: return min(point.length, 1)
    case .conic:
      let turns = atan2(point.y, point.x) / (2 * .pi)
      return turns < 0 ? turns + 1 : turns
    }
  }
}
