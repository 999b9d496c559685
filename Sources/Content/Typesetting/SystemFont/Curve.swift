/// Straight lines between points, held level beyond the first and the last.
struct Curve: ExpressibleByDictionaryLiteral {
  private let points: [(x: Double, y: Double)]

  init(dictionaryLiteral points: (Double, Double)...) { self.points = points }

  subscript(x: Double) -> Double {
    guard let next = points.firstIndex(where: { $0.x > x }) else { return points.last?.y ?? 0 }
    guard next > 0 else { return points[0].y }
    let from = points[next - 1]
    let to = points[next]
    return from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)
  }
}
