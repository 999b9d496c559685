import Glibc
import ViewTree

/// A round pen, as the polygon that stands for it. Lengths are pixels on the rasterizer's grid.
struct PolygonPen {
  /// How far a polygon may stray from the curve that it stands for.
  static let tolerance = 0.1

  private let radius: Double
  private let toPixels: Affine
  private let fromPixels: Affine
  private let corners: [Point]

  /// Nil for a pen that is too fine to leave a mark. `map` may squash it into an ellipse.
  init?(width: Double, under map: Affine) {
    let radius = width / 2
    let reach = radius * map.longestAxis
    guard let inverse = map.inverse, 4 * reach > Self.tolerance else { return nil }
    self.radius = radius
    toPixels = map
    fromPixels = inverse
    let needed = reach > Self.tolerance ? Int(ceil(2 * .pi / acos(1 - Self.tolerance / reach))) : 4
    let count = max(4, needed + needed % 2)
    corners = (0..<count).map { index in
      let angle = copysign(2 * .pi * Double(index) / Double(count), map.determinant)
      return map.apply(toVector: Point(x: cos(angle), y: sin(angle)) * radius).onGrid
    }
  }

  /// Whether a straight edge across the outside of this turn would stray too far.
  func needsArc(from before: Point, to after: Point) -> Bool {
    let halfTurnCosine = 1 - Self.tolerance / radius
    return before.unit.dot(after.unit) < 2 * halfTurnCosine * halfTurnCosine - 1
  }

  /// From the centre to the front of the pen.
  func front(heading: Point) -> Point {
    toPixels.apply(toVector: fromPixels.apply(toVector: heading).unit * radius).onGrid
  }

  /// From the centre to where the pen draws the right edge of the line.
  func right(heading: Point) -> Point {
    let across = fromPixels.apply(toVector: heading).unit.turned
    return toPixels.apply(toVector: across * copysign(radius, toPixels.determinant)).onGrid
  }

  /// The corners that draw the left edge during a turn to the right.
  func leftArc(from before: Point, to after: Point) -> [Point] {
    let first = firstSide { !$0.turnsRight(to: before) }
    guard !after.turnsRight(to: side(first + 1)) else { return [] }
    let end = firstSide { after.turnsRight(to: $0) } - 1
    return (0..<wrapped(end - first)).map { corners[wrapped(first + $0)] }
  }

  /// The corners that draw the right edge during a turn to the left.
  func rightArc(from before: Point, to after: Point) -> [Point] {
    let first = firstSide { !before.turnsRight(to: $0) } - 1
    guard !after.turnsRight(to: side(first)) else { return [] }
    let end = firstSide { $0.turnsRight(to: after) } - 2
    return (0..<wrapped(first - end)).map { corners[wrapped(first - $0)] }
  }

  /// The side that leads to a corner.
  private func side(_ index: Int) -> Point { corners[wrapped(index)] - corners[wrapped(index - 1)] }

  /// Where the half of the polygon begins whose sides pass the test.
  private func firstSide(where passes: (Point) -> Bool) -> Int {
    (1..<corners.count).partitionPoint { !passes(side($0)) }
  }

  private func wrapped(_ index: Int) -> Int { (index + 2 * corners.count) % corners.count }
}

extension Point {
  /// Cairo keeps coordinates in 256ths of a pixel.
  var onGrid: Point { Point(x: rint(x * 256) / 256, y: rint(y * 256) / 256) }

  /// Of two directions. A full reversal counts as a right turn in one of its two senses.
  func turnsRight(to other: Point) -> Bool {
    cross(other) == 0 ? dot(other) < 0 && (x, y) > (0, 0) : cross(other) > 0
  }
}

extension Affine {
  /// The longer radius of the ellipse that the unit circle becomes.
  fileprivate var longestAxis: Double {
    (Point(x: a + d, y: b - c).length + Point(x: a - d, y: b + c).length) / 2
  }
}
