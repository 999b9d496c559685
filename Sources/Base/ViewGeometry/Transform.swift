/// A view's transform: affine as `CGAffineTransform`, or 4×4 as `CATransform3D`. Points are row
/// vectors.
public struct Transform: Hashable, Sendable {
  /// m11, m12, m21, m22, m41 and m42.
  @usableFromInline package private(set) var affine: Affine
  /// The whole matrix, only where it has more than its affine part. Most views then carry no
  /// allocation.
  @usableFromInline private(set) var spatial: [Double]?

  /// Makes a transform without depth.
  package init(_ affine: Affine) { self.affine = affine }

  /// Makes an affine transform.
  public init(a: Double, b: Double, c: Double, d: Double, tx: Double, ty: Double) {
    affine = Affine(a: a, b: b, c: c, d: d, tx: tx, ty: ty)
  }

  /// Makes a 3D transform from m11 … m44, row by row. Nil unless there are 16 numbers.
  public init?(matrix: [Double]) {
    guard matrix.count == 16 else { return nil }
    self.init(rows: matrix)
  }

  /// Makes a transform from exactly 16 numbers.
  package init(rows m: [Double]) {
    self.init(a: m[0], b: m[1], c: m[4], d: m[5], tx: m[12], ty: m[13])
    if m != matrix { spatial = m }
  }

  /// m11 … m44, row by row.
  public var matrix: [Double] {
    spatial ?? [
      affine.a, affine.b, 0, 0, affine.c, affine.d, 0, 0, 0, 0, 1, 0, affine.tx, affine.ty, 0, 1,
    ]
  }

  /// The transform as a scene writes it: a, b, c, d, tx and ty if it is affine, otherwise `matrix`.
  public var numbers: [Double] {
    spatial ?? [affine.a, affine.b, affine.c, affine.d, affine.tx, affine.ty]
  }

  /// Whether it has no depth and no perspective.
  @inlinable package var isAffine: Bool { spatial == nil }

  @inlinable package var isIdentity: Bool {
    isAffine && affine.a == 1 && affine.b == 0 && affine.c == 0 && affine.d == 1 && affine.tx == 0
      && affine.ty == 0
  }

  /// This transform, followed by another.
  public func then(_ next: Transform) -> Transform {
    if isAffine && next.isAffine { return Transform(affine.then(next.affine)) }
    let left = matrix
    let right = next.matrix
    var product = [Double](repeating: 0, count: 16)
    for cell in 0..<16 {
      for k in 0..<4 { product[cell] += left[cell / 4 * 4 + k] * right[k * 4 + cell % 4] }
    }
    return Transform(rows: product)
  }

  /// Whether the viewer sees the back of a layer. A mirror within the plane does not turn it over.
  package var showsBack: Bool {
    guard let m = spatial else { return false }
    func minor(_ i: Int, _ j: Int, row: Int) -> Double {
      m[row * 4 + i] * m[row * 4 + 4 + j] - m[row * 4 + j] * m[row * 4 + 4 + i]
    }
    let terms: [(sign: Double, top: (Int, Int), bottom: (Int, Int))] = [
      (1, (0, 1), (2, 3)), (-1, (0, 2), (1, 3)), (1, (0, 3), (1, 2)),
      (1, (1, 2), (0, 3)), (-1, (1, 3), (0, 2)), (1, (2, 3), (0, 1)),
    ]
    var determinant = 0.0
    for (sign, top, bottom) in terms {
      determinant += sign * minor(top.0, top.1, row: 0) * minor(bottom.0, bottom.1, row: 2)
    }
    // The layer's normal is carried by the inverse, whose m33 is the quotient of these two.
    return Projection(flattening: self).determinant * determinant < 0
  }
}

extension Transform {
  /// The transform that changes nothing.
  public static var identity: Transform { Transform(.identity) }

  /// Scales by `x` across and `y` down; `y` is `x` unless given.
  public static func scale(_ x: Double, _ y: Double? = nil) -> Transform {
    Transform(Affine(a: x, d: y ?? x))
  }

  /// Moves by a distance in points. Positive `z` is towards the viewer.
  public static func translate(_ x: Double, _ y: Double, _ z: Double = 0) -> Transform {
    z == 0
      ? Transform(Affine(tx: x, ty: y))
      : Transform(rows: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1])
  }

  /// Turns clockwise on the screen, in radians.
  public static func rotate(_ angle: Double) -> Transform {
    let (cos, sin) = cosineAndSine(angle)
    return Transform(a: cos, b: sin, c: -sin, d: cos, tx: 0, ty: 0)
  }

  /// Slants the y axis towards x, as CSS's `skewX` does. `axis` turns the direction of the slant.
  /// Both are in radians.
  public static func skew(_ angle: Double, axis: Double = 0) -> Transform {
    let (cos, sin) = cosineAndSine(angle)
    return rotate(-axis).then(Transform(Affine(c: sin / cos))).then(rotate(axis))
  }

  /// Turns about the x axis, in radians.
  public static func rotateX(_ angle: Double) -> Transform {
    let (cos, sin) = cosineAndSine(angle)
    return Transform(rows: [1, 0, 0, 0, 0, cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1])
  }

  /// Turns about the y axis, in radians.
  public static func rotateY(_ angle: Double) -> Transform {
    let (cos, sin) = cosineAndSine(angle)
    return Transform(rows: [cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, 0, 0, 0, 1])
  }

  /// Puts the eye at a distance in points: m34 = −1 / distance. It belongs after the rotations.
  public static func perspective(_ distance: Double) -> Transform {
    Transform(rows: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -1 / distance, 0, 0, 0, 1])
  }

  /// Exact at quarter turns, so that edges stay on the pixel grid.
  private static func cosineAndSine(_ angle: Double) -> (Double, Double) {
    func snapped(_ value: Double) -> Double { abs(value) < 1e-15 ? 0 : value }
    let unit = Point(angle: angle)
    return (snapped(unit.x), snapped(unit.y))
  }
}
