import Budgeting
import ViewTree

/// The outline of a stroke that is too wide for Cairo's pen, as pieces that all wind the same way.
/// Lengths are those of the path.
struct WideStroke {
  private(set) var outline = Path()
  private let shape: Shape
  private let radius: Double

  /// In pixels. Past this, arcs could not be placed to a pixel.
  static let widest: Double = 1e9

  /// `unit` is the pixels to a point.
  init(_ shape: Shape, unit: Double, budget: Budget) throws(RenderError) {
    self.shape = shape
    radius = shape.lineWidth / 2
    let fine = Affine(scale: unit)
    let lines = try PathClipper(keeping: .everything, budget: budget).polylines(
      of: shape.path.applying(fine))
    for (points, isClosed) in lines where points.count > 1 {
      let line = points.map { $0 * (1 / unit) }
      let isDashed = shape.dash.contains { $0 > 0 }
      for piece in isDashed ? try dashes(along: line, budget: budget) : [line] {
        try budget.spend(5000 * Double(piece.count), on: .paths)
        add(piece, isClosed: isClosed && !isDashed)
      }
    }
  }

  private func dashes(along line: [Point], budget: Budget) throws(RenderError) -> [[Point]] {
    var index = 0
    var left = shape.dash[0] - shape.dashOffset
    while left < 0 {
      try budget.spend(10, on: .paths)
      index += 1
      left += shape.dash[index % shape.dash.count]
    }
    var pieces = index % 2 == 0 ? [[line[0]]] : []
    for (from, to) in zip(line, line.dropFirst()) {
      let length = (to - from).length
      var done = 0.0
      while length - done > left {
        try budget.spend(2000, on: .paths)
        done += left
        let point = from + (to - from) * (done / length)
        if index % 2 == 0 { pieces[pieces.count - 1].append(point) } else { pieces.append([point]) }
        index += 1
        left = shape.dash[index % shape.dash.count]
      }
      left -= length - done
      if index % 2 == 0 { pieces[pieces.count - 1].append(to) }
    }
    return pieces
  }

  private mutating func add(_ points: [Point], isClosed: Bool) {
    let lines = zip(points, points.dropFirst()).filter { $0 != $1 }.map { from, to in
      (from: from, to: to, ahead: (to - from) * (radius / (to - from).length))
    }
    for (from, to, ahead) in lines {
      add(polygon: [from + ahead.turned, to + ahead.turned, to - ahead.turned, from - ahead.turned])
    }
    for (before, after) in zip(lines, lines.dropFirst() + (isClosed ? lines.prefix(1) : [])) {
      addJoin(at: before.to, from: before.ahead, to: after.ahead)
    }
    guard !isClosed || lines.isEmpty else { return }
    addCap(at: points[0], ahead: -(lines.first?.ahead ?? Point(x: radius, y: 0)))
    addCap(at: points[points.count - 1], ahead: lines.last?.ahead ?? Point(x: radius, y: 0))
  }

  private mutating func addJoin(at corner: Point, from before: Point, to after: Point) {
    if shape.lineJoin == .round { return addDisc(at: corner) }
    let side: Double = before.cross(after) > 0 ? -1 : 1
    let middle = (before.turned + after.turned) * (side / 2)
    let ratio = radius / middle.length
    let isMitred = shape.lineJoin == .miter && ratio <= shape.miterLimit
    let tip = corner + middle * (isMitred ? ratio * ratio : 1)
    add(polygon: [corner, corner + before.turned * side, tip, corner + after.turned * side])
  }

  private mutating func addCap(at end: Point, ahead: Point) {
    if shape.lineCap == .round { addDisc(at: end) }
    guard shape.lineCap == .square else { return }
    let side = ahead.turned
    add(polygon: [end + side, end + side + ahead, end - side + ahead, end - side])
  }

  /// In many arcs, since four would be off by pixels at this size.
  private mutating func addDisc(at center: Point) {
    let count = 32
    let step = 2 * Double.pi / Double(count)
    let quarter = Transform.rotate(step / 4).affine
    let handle = 4 / 3 * quarter.b / quarter.a
    let spokes = (0...count).map {
      Transform.rotate(Double($0 % count) * step).affine.apply(to: Point(x: radius, y: 0))
    }
    outline.segments.append(.move(center + spokes[0]))
    for (from, to) in zip(spokes, spokes.dropFirst()) {
      let first = center + from + from.turned * handle
      outline.segments.append(.curve(first, center + to - to.turned * handle, center + to))
    }
    outline.segments.append(.close)
  }

  private mutating func add(polygon corners: [Point]) {
    let sides = zip(corners, corners.dropFirst() + [corners[0]])
    let area = sides.reduce(0) { $0 + ($1.0.x - $1.1.x) * ($1.0.y + $1.1.y) }
    let ordered = area < 0 ? corners.reversed() : corners
    outline.segments += [.move(ordered[0])] + ordered.dropFirst().map(Path.Segment.line) + [.close]
  }
}
