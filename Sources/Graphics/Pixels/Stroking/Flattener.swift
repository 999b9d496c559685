import Budgeting
import ViewTree

/// Cuts a subpath into legs, so finely that both edges of a pen stay within a tolerance.
struct Flattener {
  private(set) var legs: [Leg] = []
  private let radius, tolerance: Double
  /// Curves that lie outside are hardly cut.
  private let window: Rect
  /// The least cosine between a leg and its headings.
  private let straightness: Double
  private let budget: Budget

  init(_ subpath: Path.Run, radius: Double, tolerance: Double, window: Rect, budget: Budget)
    throws(RenderError)
  {
    (self.radius, self.tolerance, self.window, self.budget) = (radius, tolerance, window, budget)
    straightness = max(1 - tolerance / radius, 0.97)
    var pen = subpath.start
    for segment in subpath.segments {
      switch segment {
      case .move: break
      case .line(let to): addLine(from: &pen, to: to)
      case .close: addLine(from: &pen, to: subpath.start)
      case .curve(let first, let second, let to):
        let start = legs.count
        try add(Cubic(a: pen, b: first, c: second, d: to), depth: 0)
        if legs.count > start { legs[start].isSmooth = false }
        pen = to
      }
    }
    // A pen that is put down and does not move leaves its two caps.
    if legs.isEmpty, !subpath.segments.isEmpty {
      legs = [Leg(from: pen, to: pen, heading: Point(x: 1, y: 0))]
    }
  }

  private mutating func addLine(from pen: inout Point, to end: Point) {
    // Rounding noise, as where a curve ends on its subpath's start, has no direction worth a join.
    guard case let leg = Leg(from: pen, to: end), leg.length > tolerance * 1e-6 else { return }
    legs.append(leg)
    pen = end
  }

  private mutating func add(_ curve: Cubic, depth: Int) throws(RenderError) {
    guard let (leaving, arriving) = curve.headings else { return }
    var chord = Leg(from: curve.a, to: curve.d, heading: curve.a == curve.d ? leaving : nil)
    chord.isSmooth = true
    let way = chord.startHeading
    let isFlat =
      curve.lies(along: chord, within: tolerance)
      && min(leaving.dot(way), arriving.dot(way)) >= straightness
    if !isFlat, depth < (curve.touches(window) ? 60 : 5), curve.size > tolerance / 8 {
      if depth % 4 == 3 { try budget.spend(2000, on: .paths) }
      let (first, second) = curve.halves
      try add(first, depth: depth + 1)
      return try add(second, depth: depth + 1)
    }
    if isFlat, radius * abs(leaving.cross(arriving)) < chord.length {
      (chord.startHeading, chord.endHeading) = (leaving, arriving)
      return legs.append(chord)
    }
    // The pen is wider than the bend, so its inner end runs backwards. It goes straight and turns on
    // the spot, which covers the same ground without a twist.
    for (point, heading) in [(curve.a, leaving), (curve.d, arriving)] {
      var turn = Leg(from: point, to: point, heading: heading)
      turn.isSmooth = true
      if point == curve.d, chord.length > 0 { legs.append(chord) }
      legs.append(turn)
    }
  }
}

/// A Bézier curve from `a` to `d`.
private struct Cubic {
  let a, b, c, d: Point

  var size: Double { (b - a).length + (c - b).length + (d - c).length }

  /// The unit tangents at both ends, or nil if the curve is a point.
  var headings: (Point, Point)? {
    guard size > 0 else { return nil }
    let next = b != a ? b : c != a ? c : d
    let last = c != d ? c : b != d ? b : a
    return (Leg(from: a, to: next).startHeading, Leg(from: last, to: d).startHeading)
  }

  var halves: (Cubic, Cubic) {
    let (early, between, late) = ((a + b) * 0.5, (b + c) * 0.5, (c + d) * 0.5)
    let (before, after) = ((early + between) * 0.5, (between + late) * 0.5)
    let middle = (before + after) * 0.5
    return (Cubic(a: a, b: early, c: before, d: middle), Cubic(a: middle, b: after, c: late, d: d))
  }

  func touches(_ window: Rect) -> Bool {
    min(a.x, b.x, c.x, d.x) <= window.maxX && max(a.x, b.x, c.x, d.x) >= window.minX
      && min(a.y, b.y, c.y, d.y) <= window.maxY && max(a.y, b.y, c.y, d.y) >= window.minY
  }

  /// A curve strays from its chord by three quarters of what its control points do, at most.
  func lies(along chord: Leg, within tolerance: Double) -> Bool {
    func isNear(_ step: Point) -> Bool {
      let along = step.dot(chord.startHeading)
      return 0.75 * abs(step.cross(chord.startHeading)) <= tolerance
        && along >= -tolerance && along <= chord.length + tolerance
    }
    return isNear(b - a) && isNear(c - a)
  }
}
