/// A map of the plane that keeps parallel lines parallel, with `CGAffineTransform`'s fields.
@usableFromInline package struct Affine: Hashable, Sendable {
  /// x′ = a·x + c·y + tx, and y′ = b·x + d·y + ty.
  @usableFromInline package var a, b, c, d, tx, ty: Double

  /// Makes a map; what is left out is the identity's.
  @inlinable package init(
    a: Double = 1, b: Double = 0, c: Double = 0, d: Double = 1, tx: Double = 0, ty: Double = 0
  ) {
    self.a = a
    self.b = b
    self.c = c
    self.d = d
    self.tx = tx
    self.ty = ty
  }

  @inlinable package init(translation step: Point) { self.init(tx: step.x, ty: step.y) }

  /// Makes a map that scales about the origin.
  package init(scale: Double) { self.init(a: scale, d: scale) }

  /// The map that lays one rectangle on another.
  package init(from source: Rect, to target: Rect) {
    let x = target.width / source.width
    let y = target.height / source.height
    self.init(a: x, d: y, tx: target.minX - source.minX * x, ty: target.minY - source.minY * y)
  }

  /// The map that changes nothing.
  @inlinable package static var identity: Affine { Affine() }

  /// This map, followed by another.
  @inlinable package func then(_ next: Affine) -> Affine {
    Affine(
      a: a * next.a + b * next.c, b: a * next.b + b * next.d,
      c: c * next.a + d * next.c, d: c * next.b + d * next.d,
      tx: tx * next.a + ty * next.c + next.tx, ty: tx * next.b + ty * next.d + next.ty)
  }

  /// This map, followed by a move.
  @inlinable package func translated(by step: Point) -> Affine {
    Affine(a: a, b: b, c: c, d: d, tx: tx + step.x, ty: ty + step.y)
  }

  /// The factor by which areas grow; negative for a mirror.
  @inlinable package var determinant: Double { a * d - b * c }

  /// `inverse` is nil where the map collapses the plane or is not finite.
  @inlinable package var inverse: Affine? {
    let det = determinant
    guard det.isNormal, tx.isFinite, ty.isFinite else { return nil }
    return Affine(
      a: d / det, b: -b / det, c: -c / det, d: a / det, tx: (c * ty - d * tx) / det,
      ty: (b * tx - a * ty) / det)
  }

  /// The lengths that unit steps along x and y are given.
  package var stretch: Size {
    Size(width: Point(x: a, y: b).length, height: Point(x: c, y: d).length)
  }

  /// The half width and half height of the box around the image of a unit circle.
  package var reach: Size {
    Size(width: Point(x: a, y: c).length, height: Point(x: b, y: d).length)
  }

  /// Whether upright rectangles stay upright, which includes quarter turns.
  @inlinable package var keepsAxes: Bool {
    let straight = abs(a) + abs(d)
    let turned = abs(b) + abs(c)
    return min(straight, turned) <= 1e-12 * max(straight, turned)
  }

  /// Whether circles stay circles, to the precision of a matrix that was written with a few
  /// decimals.
  @inlinable package var keepsCircles: Bool {
    let x = a * a + b * b
    let y = c * c + d * d
    return abs(x - y) <= 1e-4 * x && abs(a * c + b * d) <= 1e-4 * x
  }

  /// Whether circles become ellipses whose axes are visibly slanted.
  package var skewsCircles: Bool { abs(a * b + c * d) > 0.02 * reach.width * reach.height }

  @inlinable package func apply(to point: Point) -> Point {
    Point(x: point.x * a + point.y * c + tx, y: point.x * b + point.y * d + ty)
  }

  /// What a step becomes, which no translation changes.
  package func apply(toVector step: Point) -> Point {
    Point(x: step.x * a + step.y * c, y: step.x * b + step.y * d)
  }

  /// The box around the mapped rectangle.
  @inlinable package func apply(to rect: Rect) -> Rect {
    let corner = apply(to: rect.origin)
    let across = Point(x: a, y: b) * rect.width
    let down = Point(x: c, y: d) * rect.height
    return Rect(
      x: corner.x + min(across.x, 0) + min(down.x, 0),
      y: corner.y + min(across.y, 0) + min(down.y, 0),
      width: abs(across.x) + abs(down.x), height: abs(across.y) + abs(down.y))
  }
}
