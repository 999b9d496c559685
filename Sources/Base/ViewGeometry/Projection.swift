/// A map from one plane to another under perspective: a 3×3 matrix on row vectors (x, y, 1).
///
/// A point is in front of the eye where its third coordinate, w, comes out positive. Inverting
/// keeps that sign.
package struct Projection: Hashable, Sendable {
  /// What x, y and 1 each add to the result.
  package var x, y, one: SIMD3<Double>

  private init(x: SIMD3<Double>, y: SIMD3<Double>, one: SIMD3<Double>) {
    self.x = x
    self.y = y
    self.one = one
  }

  /// Makes a projection without perspective.
  package init(_ m: Affine) {
    self.init(x: SIMD3(m.a, m.b, 0), y: SIMD3(m.c, m.d, 0), one: SIMD3(m.tx, m.ty, 1))
  }

  /// What a 3D transform does to the plane z = 0, with the depth of the result dropped.
  package init(flattening transform: Transform) {
    let m = transform.matrix
    self.init(
      x: SIMD3(m[0], m[1], m[3]), y: SIMD3(m[4], m[5], m[7]), one: SIMD3(m[12], m[13], m[15]))
  }

  /// The same map, if it has no perspective and is in front of the eye.
  package var affine: Affine? {
    guard x.z == 0, y.z == 0, one.z > 0 else { return nil }
    let w = one.z
    return Affine(a: x.x / w, b: x.y / w, c: y.x / w, d: y.y / w, tx: one.x / w, ty: one.y / w)
  }

  /// The same map as a 3D transform that keeps depth as it is.
  package var transform: Transform {
    affine.map(Transform.init)
      ?? Transform(rows: [x.x, x.y, 0, x.z, y.x, y.y, 0, y.z, 0, 0, 1, 0, one.x, one.y, 0, one.z])
  }

  /// This map, followed by another.
  package func then(_ next: Projection) -> Projection {
    Projection(x: next.multiply(x), y: next.multiply(y), one: next.multiply(one))
  }

  package func then(_ next: Affine) -> Projection { then(Projection(next)) }

  /// The determinant is zero where the plane is seen edge on.
  package var determinant: Double { (x * y.cross(one)).sum() }

  /// `inverse` is nil where the map collapses the plane.
  package var inverse: Projection? {
    let det = determinant
    guard det.isNormal else { return nil }
    let p = y.cross(one) / det
    let q = one.cross(x) / det
    let r = x.cross(y) / det
    return Projection(x: SIMD3(p.x, q.x, r.x), y: SIMD3(p.y, q.y, r.y), one: SIMD3(p.z, q.z, r.z))
  }

  /// Gives nil for a point behind the eye.
  package func apply(to point: Point) -> Point? {
    let mapped = homogeneous(point)
    return mapped.z > 0 ? Point(x: mapped.x / mapped.z, y: mapped.y / mapped.z) : nil
  }

  /// The lengths that unit steps along x and y are given, near a point.
  package func stretch(at point: Point) -> Size {
    let mapped = homogeneous(point)
    func length(_ step: SIMD3<Double>) -> Double {
      let slope = (step - mapped * (step.z / mapped.z)) / mapped.z
      return Point(x: slope.x, y: slope.y).length
    }
    return Size(width: length(x), height: length(y))
  }

  /// The largest stretch along each axis at any of the points.
  package func stretch(atMostOf points: [Point]) -> Size {
    points.map(stretch(at:)).reduce(.zero) {
      Size(width: max($0.width, $1.width), height: max($0.height, $1.height))
    }
  }

  /// The corners of the part of `rect` that is in front of the eye and lands in `window`.
  package func part(of rect: Rect, landingIn window: Rect) -> [Point] {
    guard !rect.isEmpty, !window.isEmpty else { return [] }
    let halfPlanes: [SIMD4<Double>] = [
      SIMD4(0, 0, 1, -1e-9), SIMD4(1, 0, -window.minX, 0), SIMD4(-1, 0, window.maxX, 0),
      SIMD4(0, 1, -window.minY, 0), SIMD4(0, -1, window.maxY, 0),
    ]
    return halfPlanes.reduce(rect.corners) { polygon, plane in
      clip(polygon) { (SIMD4(homogeneous($0), 1) * plane).sum() }
    }
  }

  /// The box around the mapped rectangle, as far as it is in front of the eye and in `window`.
  package func apply(to rect: Rect, within window: Rect = .everything) -> Rect {
    if let affine { return affine.apply(to: rect).intersection(window) }
    return Rect(around: part(of: rect, landingIn: window).compactMap(apply))
  }

  private func homogeneous(_ point: Point) -> SIMD3<Double> { multiply(SIMD3(point.x, point.y, 1)) }

  private func multiply(_ row: SIMD3<Double>) -> SIMD3<Double> {
    row.x * x + row.y * y + row.z * one
  }
}

extension SIMD3<Double> {
  package func cross(_ q: Self) -> Self {
    SIMD3(y * q.z - z * q.y, z * q.x - x * q.z, x * q.y - y * q.x)
  }
}

/// One Sutherland–Hodgman step: keeps the part of a convex polygon where `distance` is not
/// negative.
private func clip(_ polygon: [Point], keeping distance: (Point) -> Double) -> [Point] {
  var kept: [Point] = []
  for (index, from) in polygon.enumerated() {
    let to = polygon[(index + 1) % polygon.count]
    let near = distance(from)
    let far = distance(to)
    if near >= 0 { kept.append(from) }
    if (near > 0 && far < 0) || (near < 0 && far > 0) {
      kept.append(from + (to - from) * (near / (near - far)))
    }
  }
  return kept
}
