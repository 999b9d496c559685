import Glibc
import ViewTree

/// A gradient as colour fonts have them: more general than a layer's, and blended premultiplied.
package struct RepeatingGradient: Sendable {
  /// Where each position along the gradient lies.
  package enum Geometry: Sendable {
    case linear(from: Point, to: Point)
    /// Circles that grow from the first to the second.
    case radial(from: Point, fromRadius: Double, to: Point, toRadius: Double)
    /// The angles are radians, from the x axis towards the y axis.
    case sweep(center: Point, from: Double, to: Double)
  }

  /// What lies beyond the first and the last stop.
  package enum Continuation: Int, Sendable {
    case pad, repeating, reflecting
  }

  private let geometry: Geometry
  private let continuation: Continuation
  private let stops: [(position: Double, color: Color)]

  /// Makes a gradient. The stops may come in any order.
  package init(
    _ geometry: Geometry, stops: [(position: Double, color: Color)], continuation: Continuation
  ) {
    self.geometry = geometry
    self.continuation = continuation
    self.stops = stops.sorted { $0.position < $1.position }
  }

  /// Clear where the gradient is not defined.
  fileprivate func color(at point: Point) -> Color {
    guard let first = stops.first, let last = stops.last, let raw = geometry.position(of: point)
    else {
      return .clear
    }
    let length = last.position - first.position
    var position = raw
    if length > 0, continuation != .pad {
      let turns = (raw - first.position) / length
      let within = turns - turns.rounded(.down)
      let isReversed = continuation == .reflecting && Int(saturating: turns.rounded(.down)) & 1 == 1
      position = first.position + length * (isReversed ? 1 - within : within)
    }
    let next = stops.partitionPoint { $0.position <= position }
    guard next > 0, next < stops.count else { return (next == 0 ? first : last).color }
    let share =
      (position - stops[next - 1].position) / (stops[next].position - stops[next - 1].position)
    return stops[next - 1].color.mixed(with: stops[next].color, share: share)
  }

}

extension RepeatingGradient.Geometry {
  /// Only the circles of `range` count.
  func position(of point: Point, within range: ClosedRange<Double> = -.infinity ... .infinity)
    -> Double?
  {
    switch self {
    case .linear(let from, let to):
      return from == to ? nil : (point - from).dot(to - from) / (to - from).dot(to - from)
    case .sweep(let center, let from, let to):
      let angle = atan2(point.y - center.y, point.x - center.x)
      return ((angle < 0 ? angle + 2 * .pi : angle) - from) / (to - from)
    case .radial(let from, let radius, let to, let toRadius):
      // The last circle through the point: the larger root of a·t² − 2b·t + c whose radius is not
      // negative.
      let growth = toRadius - radius
      let step = to - from
      let a = step.dot(step) - growth * growth
      let b = (point - from).dot(step) + radius * growth
      let c = (point - from).dot(point - from) - radius * radius
      let root = (b * b - a * c).squareRoot()
      let one = a == 0 ? c / (2 * b) : (b + root) / a
      let other = a == 0 ? one : (b - root) / a
      func isCircle(_ t: Double) -> Bool {
        t.isFinite && range.contains(t) && radius + t * growth >= 0
      }
      return isCircle(max(one, other))
        ? max(one, other) : isCircle(min(one, other)) ? min(one, other) : nil
    }
  }
}

extension Canvas {
  func fill(with gradient: RepeatingGradient, by map: Affine) throws(RenderError) {
    guard let toGradient = map.inverse else { return }
    try fillPixelByPixel { gradient.color(at: toGradient.apply(to: $0)) }
  }

  /// Lays a colour, which depends on its centre, over each pixel of the clip.
  func fillPixelByPixel(_ color: (Point) -> Color) throws(RenderError) {
    guard !clip.isEmpty else { return }
    try budget.spend(20 * clip.area, on: .painting)
    let layer = try offscreen(clip).bitmap
    for y in clip.minY..<clip.maxY {
      let row = layer.row(y)
      for x in clip.minX..<clip.maxX {
        row[x - clip.minX] = color(Point(x: Double(x) + 0.5, y: Double(y) + 0.5)).pixel(
          in: colorSpace)
      }
    }
    draw(layer)
  }
}

extension Color {
  /// Each colour counts by its alpha.
  fileprivate func mixed(with other: Color, share: Double) -> Color {
    let total = alpha + (other.alpha - alpha) * share
    let weight = total > 0 ? other.alpha * share / total : 0
    return Color(
      red: red + (other.red - red) * weight, green: green + (other.green - green) * weight,
      blue: blue + (other.blue - blue) * weight, alpha: total)
  }
}
