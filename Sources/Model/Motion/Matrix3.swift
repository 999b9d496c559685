import Glibc
import ViewTree

/// A 3×3 matrix on row vectors: where each axis lands.
struct Matrix3: Sendable {
  var x, y, z: SIMD3<Double>

  static let zero = Matrix3(x: .zero, y: .zero, z: .zero)

  var determinant: Double { (x * y.cross(z)).sum() }

  var transposed: Matrix3 { Matrix3(x: [x.x, y.x, z.x], y: [x.y, y.y, z.y], z: [x.z, y.z, z.z]) }

  func then(_ next: Matrix3) -> Matrix3 {
    Matrix3(x: next.apply(x), y: next.apply(y), z: next.apply(z))
  }

  func blended(to other: Matrix3, by fraction: Double) -> Matrix3 {
    Matrix3(
      x: x + (other.x - x) * fraction, y: y + (other.y - y) * fraction,
      z: z + (other.z - z) * fraction)
  }

  /// Each row by its own number. For a 0, it is the row of `fallback`.
  func divided(by lengths: SIMD3<Double>, else fallback: Matrix3) -> Matrix3 {
    Matrix3(
      x: lengths.x == 0 ? fallback.x : x / lengths.x,
      y: lengths.y == 0 ? fallback.y : y / lengths.y,
      z: lengths.z == 0 ? fallback.z : z / lengths.z)
  }

  /// The column that the matrix turns into `product`; that itself, if the matrix collapses space.
  func solving(_ product: SIMD3<Double>) -> SIMD3<Double> {
    guard determinant.isNormal else { return product }
    return Matrix3(x: y.cross(z), y: z.cross(x), z: x.cross(y)).apply(product) / determinant
  }

  private func apply(_ row: SIMD3<Double>) -> SIMD3<Double> { row.x * x + row.y * y + row.z * z }
}

// Rotations.
extension Matrix3 {
  /// The rotation whose x axis is that of a matrix, and whose y axis is as near as can be.
  init(alongside rows: Matrix3) {
    let depth = rows.z.direction ?? [0, 0, 1]
    x = rows.x.direction ?? rows.y.cross(depth).direction ?? [1, 0, 0]
    z = x.cross(rows.y).direction ?? x.cross(depth.cross(x)).direction ?? [0, 1, 0]
    y = z.cross(x)
  }

  /// Turns about x, then y, then z.
  init(angles: SIMD3<Double>) {
    let flat = Transform.rotate(angles.z)
    let isFlat = angles.x == 0 && angles.y == 0
    let m = (isFlat ? flat : Transform.rotateX(angles.x).then(.rotateY(angles.y)).then(flat)).matrix
    self.init(x: [m[0], m[1], m[2]], y: [m[4], m[5], m[6]], z: [m[8], m[9], m[10]])
  }

  /// The smaller of the two sets of angles that give this rotation.
  var angles: SIMD3<Double> {
    let tilt = asin((0 - x.z).clamped(to: -1...1))
    guard abs(x.z) < 1 - 1e-12 else { return [atan2(-z.y, y.y), tilt, 0] }
    let near = SIMD3(atan2(y.z + 0, z.z), tilt, atan2(x.y + 0, x.x))
    let far = SIMD3(atan2(0 - y.z, -z.z), copysign(.pi, tilt) - tilt, atan2(0 - x.y, -x.x))
    return far.length < near.length ? far : near
  }

  /// A fraction of the shortest turn from this rotation to another.
  func turned(to other: Matrix3, by fraction: Double) -> Matrix3 {
    let step = transposed.then(other)
    let cosine = ((step.x.x + step.y.y + step.z.z - 1) / 2).clamped(to: -1...1)
    let twist = SIMD3(step.y.z - step.z.y, step.z.x - step.x.z, step.x.y - step.y.x)
    // A half turn has no twist, and mirrors each axis in its own.
    let mirrored = [step.x + [1, 0, 0], step.y + [0, 1, 0], step.z + [0, 0, 1]]
    let axis = twist.direction ?? mirrored.max { $0.length < $1.length }?.direction ?? [0, 0, 1]
    let angle = acos(cosine) * fraction
    func turn(_ row: SIMD3<Double>) -> SIMD3<Double> {
      let along = axis * (axis * row).sum()
      return along + (row - along) * cos(angle) + axis.cross(row) * sin(angle)
    }
    return Matrix3(x: turn(x), y: turn(y), z: turn(z))
  }
}

extension SIMD3<Double> {
  var length: Double { (self * self).sum().squareRoot() }

  /// `direction` is nil for a vector that is too short to have one.
  fileprivate var direction: Self? { length > 1e-9 ? self / length : nil }
}
