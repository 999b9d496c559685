import Glibc
import ViewTree

/// A stretch of a line that is straight, or bends so little that its ends and their headings describe
/// it.
struct Leg {
  var from, to: Point
  /// The unit vectors of the line's direction at each end.
  var startHeading, endHeading: Point
  var length: Double
  /// Whether the leg goes on from the one before inside a curve, where no corner is meant.
  var isSmooth = false

  /// Makes a straight leg. One without a length has to be given its heading.
  init(from: Point, to: Point, heading: Point? = nil) {
    (self.from, self.to) = (from, to)
    let step = to - from
    length = step.length.isFinite ? step.length : hypot(step.x, step.y)
    startHeading = heading ?? Point(x: step.x / length, y: step.y / length)
    endHeading = startHeading
  }

  var reversed: Leg {
    var leg = self
    (leg.from, leg.to, leg.startHeading, leg.endHeading) = (to, from, -endHeading, -startHeading)
    return leg
  }

  /// The part between two distances from the start.
  func part(from start: Double, to end: Double) -> Leg {
    var part = self
    if start > 0 { (part.from, part.startHeading) = place(at: start / length) }
    if end < length { (part.to, part.endHeading) = place(at: end / length) }
    part.length = end - start
    return part
  }

  /// The part that lies in a window, or nil if there is none. A leg that bends is kept whole.
  func part(in window: Rect) -> Leg? {
    if window.contains(from), window.contains(to) { return self }
    guard min(from.x, to.x) <= window.maxX, max(from.x, to.x) >= window.minX,
      min(from.y, to.y) <= window.maxY, max(from.y, to.y) >= window.minY
    else { return nil }
    guard startHeading == endHeading else { return self }
    var part = Leg(from: entry(to: window), to: reversed.entry(to: window), heading: startHeading)
    part.isSmooth = isSmooth
    return part.from.x >= window.minX && part.from.x <= window.maxX ? part : nil
  }

  private func place(at share: Double) -> (point: Point, heading: Point) {
    let heading = startHeading + (endHeading - startHeading) * share
    return (from + (to - from) * share, startHeading == endHeading ? startHeading : heading.unit)
  }

  /// The start, moved along the leg to the window's edge. One axis is set exactly, which keeps a
  /// level line level however far away it starts.
  private func entry(to window: Rect) -> Point {
    var point = from
    let x = point.x.clamped(to: window.minX...window.maxX)
    if x != point.x {
      point = Point(x: x, y: point.y + (x - point.x) * (startHeading.y / startHeading.x))
    }
    let y = point.y.clamped(to: window.minY...window.maxY)
    if y != point.y {
      point = Point(x: point.x + (y - point.y) * (startHeading.x / startHeading.y), y: y)
    }
    return point
  }
}
