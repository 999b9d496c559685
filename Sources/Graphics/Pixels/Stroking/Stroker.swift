import Budgeting
import Glibc
import ViewTree

/// Turns a stroke into the outline that it covers: it flattens the path, dashes it, and goes round
/// each dash with the pen.
///
/// Every part of the outline winds the same way, so the non-zero rule fills their union.
package struct Stroker {
  private var outline = Path()
  private let shape: Shape
  private let radius, tolerance: Double
  /// The most radians that one cubic of an arc may span.
  private let arcStep: Double
  private let budget: Budget
  private var memory: MemoryBudget.Lease?

  /// The outline of a shape's line, for the non-zero rule, in the shape's own coordinates. Its edges
  /// lie within twice `tolerance` of the true ones, wherever they are in `window`.
  package static func outline(
    of shape: Shape, tolerance: Double, window: Rect = .everything, budget: Budget = .unlimited
  ) throws(RenderError) -> Path {
    guard shape.lineWidth > 0 else { return Path() }
    var stroker = Stroker(shape, tolerance: tolerance, budget: budget)
    let dasher = Dasher(pattern: shape.dash, phase: shape.dashPhase)
    let near = window.outset(by: shape.penReach + tolerance)
    // Dashes keep their places from one window to the next only if curves are measured alike in each.
    let measured = dasher.isSolid ? near : near.outset(by: 1e6 * tolerance)
    for subpath in shape.path.runs {
      let legs = try Flattener(
        subpath, radius: stroker.radius, tolerance: tolerance, window: measured, budget: budget
      ).legs
      try budget.spend(60 * Double(legs.count), on: .paths)
      let isClosed = subpath.segments.last == .close && legs.count > 1
      try dasher.walk(legs, isClosed: isClosed, in: near, budget: budget) {
        run, isLoop throws(RenderError) in try stroker.add(run, isClosed: isLoop)
      }
    }
    return stroker.outline
  }

  private init(_ shape: Shape, tolerance: Double, budget: Budget) {
    (self.shape, self.tolerance, self.budget) = (shape, tolerance, budget)
    radius = shape.lineWidth / 2
    // A cubic over α radians strays from its arc by about α⁶ / 55,000 radii.
    arcStep = min(.pi / 2, pow(10_000 * tolerance / radius, 1 / 6))
  }

  /// Goes along one edge of the line, and back along the other.
  private mutating func add(_ legs: [Leg], isClosed: Bool) throws(RenderError) {
    guard let first = legs.first, let last = legs.last else { return }
    // A join or a cap takes a few lines, and at most half a turn of arcs.
    try budget.spend(Double(legs.count + 1) * (200 + 200 * .pi / arcStep), on: .paths)
    let capacity = outline.segments.capacity
    outline.move(to: isClosed ? edge(atEndOf: last) : edge(atEndOf: first.reversed, side: -1))
    if isClosed { join(last, to: first, isSmooth: first.isSmooth, isStart: true) }
    for index in legs.indices.dropFirst() {
      join(legs[index - 1], to: legs[index], isSmooth: legs[index].isSmooth)
    }
    if isClosed {
      outline.close()
      outline.move(to: edge(atEndOf: first.reversed))
      join(first.reversed, to: last.reversed, isSmooth: first.isSmooth, isStart: true)
    } else {
      addCap(atEndOf: last)
    }
    for index in legs.indices.dropFirst().reversed() {
      join(legs[index].reversed, to: legs[index - 1].reversed, isSmooth: legs[index].isSmooth)
    }
    if !isClosed { addCap(atEndOf: first.reversed) }
    outline.close()
    // Fine dashes give a short path a huge outline, so its memory is charged whenever it grows.
    guard outline.segments.capacity > capacity else { return }
    memory = try budget.lease(Double(outline.segments.capacity * MemoryLayout<Path.Segment>.stride))
  }

  private func edge(atEndOf leg: Leg, side: Double = 1) -> Point {
    leg.to + leg.endHeading.turned * (side * radius)
  }

  /// Leads the edge from the body of one leg to that of the next.
  private mutating func join(_ before: Leg, to after: Leg, isSmooth: Bool, isStart: Bool = false) {
    let corner = before.to
    let (from, to) = (before.endHeading.turned * radius, after.startHeading.turned * radius)
    let sine = before.endHeading.cross(after.startHeading)
    let cosine = before.endHeading.dot(after.startHeading)
    // The two edges meet at the tip, which lies `overhang` along each from the corner.
    let tip = corner + (from + to) * (1 / (1 + cosine))
    let overhang = radius * abs(sine) / (1 + cosine)
    let isInside = sine > 0
    let isSlight = cosine > 0 && overhang * overhang < radius * tolerance
    let isMitred =
      shape.lineJoin == .miter && !isSmooth
      && shape.miterLimit * shape.miterLimit * (1 + cosine) >= 2
    let fits = 2 * max(overhang, radius * sine) <= min(before.length, after.length)
    if isInside ? fits || overhang < tolerance / 100 : isSlight {
      if isStart {
        outline.segments[outline.segments.count - 1] = .move(tip)
      } else {
        outline.addLine(to: tip)
      }
      return
    }
    if !isStart { outline.addLine(to: corner + from) }
    if isInside {
      // Passing through the corner leaves no gap between short legs. Inside a curve, the pen's end
      // also sweeps the wedge between them.
      outline.addLine(to: corner)
      if isSmooth {
        outline.addLine(to: corner + to)
        addArc(around: corner, from: to, by: -atan2(sine, cosine))
        outline.addLine(to: corner)
      }
    } else if isSmooth || shape.lineJoin == .round {
      return addArc(around: corner, from: from, by: -atan2(abs(sine), cosine))
    } else if isMitred {
      outline.addLine(to: tip)
    }
    outline.addLine(to: corner + to)
  }

  /// Leads from one edge of the line to the other.
  private mutating func addCap(atEndOf leg: Leg) {
    let ahead = leg.endHeading * (shape.lineCap == .square ? radius : 0)
    outline.addLine(to: edge(atEndOf: leg) + ahead)
    guard shape.lineCap != .round else {
      return addArc(around: leg.to, from: leg.endHeading.turned * radius, by: -.pi)
    }
    outline.addLine(to: edge(atEndOf: leg, side: -1) + ahead)
  }

  private mutating func addArc(around center: Point, from spoke: Point, by sweep: Double) {
    outline.segments += Path.arc(around: center, from: spoke, by: sweep, step: arcStep)
  }
}
