/// Straight lines between points, held level beyond the first and the last.
package struct Curve: ExpressibleByDictionaryLiteral, Sendable {
  private let points: [(x: Double, y: Double)]

  package init(dictionaryLiteral points: (Double, Double)...) { self.points = points }

  package subscript(x: Double) -> Double {
    guard let next = points.firstIndex(where: { $0.x > x }) else { return points.last?.y ?? 0 }
    guard next > 0 else { return points[0].y }
    let from = points[next - 1]
    let to = points[next]
    return from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)
  }
}
