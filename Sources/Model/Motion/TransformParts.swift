import Glibc
import ViewTree

/// A transform, split as CSS splits it: a scale, a shear, a rotation, a translation and a
/// perspective, which apply in that order.
struct TransformParts: Sendable {
  private var scale: SIMD3<Double>
  private var shear: Matrix3
  /// The shear as its angle and its axis, once either has been set.
  private var slant: SIMD2<Double>?
  /// The angles about x, then y, then z.
  private var rotation: SIMD3<Double>
  private var translation: SIMD3<Double>
  private var perspective: SIMD4<Double>

  init(_ transform: Transform) {
    let m = transform.matrix
    let linear = Matrix3(x: [m[0], m[1], m[2]], y: [m[4], m[5], m[6]], z: [m[8], m[9], m[10]])
    translation = [m[12], m[13], m[14]]
    let eye = linear.solving([m[3], m[7], m[11]])
    perspective = SIMD4(eye, m[15] - (translation * eye).sum())
    scale = [linear.x.length, linear.y.length, linear.z.length]
    if linear.determinant < 0 { scale[m[0] < m[5] ? 0 : 1] *= -1 }
    let turn = Matrix3(alongside: linear.divided(by: scale, else: .zero))
    shear = linear.divided(by: scale, else: turn).then(turn.transposed)
    rotation = turn.angles
  }

  var transform: Transform { composed(turning: Matrix3(angles: rotation)) }

  /// A component as a key path names it. `scale` leaves the depth alone, so a flat view stays flat.
  subscript(component: AnimatedKey.Component) -> Animated {
    get {
      switch component {
      case .scale: .number((scale.x + scale.y) / 2)
      case .translation: .point(Point(x: translation.x, y: translation.y))
      default: .number(self[keyPath: Self.number(of: component)])
      }
    }
    set {
      let numbers = newValue.numbers
      switch component {
      case .scale: scale = [numbers[0], numbers[0], scale.z]
      case .translation: translation = [numbers[0], numbers[1], translation.z]
      default: self[keyPath: Self.number(of: component)] = numbers[0]
      }
    }
  }

  /// Estimates the transform applied some times over, also a fraction of a time or backwards.
  func repeated(times count: Double) -> TransformParts {
    var parts = TransformParts(.identity).blended(to: self, by: count)
    for axis in 0..<3 { parts.scale[axis] = copysign(pow(abs(scale[axis]), count), scale[axis]) }
    return parts
  }

  /// The transform at a fraction of the way to another, turning the shorter way round.
  func transform(towards other: TransformParts, by fraction: Double) -> Transform {
    guard isFlat, other.isFlat else {
      let turn = Matrix3(angles: rotation).turned(to: Matrix3(angles: other.rotation), by: fraction)
      return blended(to: other, by: fraction).composed(turning: turn)
    }
    var from = self
    var to = other
    if (scale.x < 0 && to.scale.y < 0) || (scale.y < 0 && to.scale.x < 0) {
      from.scale *= [-1, -1, 1]
      from.rotation.z += rotation.z < 0 ? .pi : -.pi
    }
    // A half turn goes the negative way.
    if from.rotation.z == 0 { from.rotation.z = 2 * .pi }
    if to.rotation.z == 0 { to.rotation.z = 2 * .pi }
    let gap = to.rotation.z - from.rotation.z
    if abs(gap) > .pi { to.rotation.z -= copysign(2 * .pi, gap) }
    return from.blended(to: to, by: fraction).transform
  }

  private var skew: SIMD2<Double> {
    get { slant ?? [atan2(shear.y.x, shear.y.y), 0] }
    set {
      // A shear that was split off keeps the length of the y axis, and a skew keeps its height.
      if slant == nil { scale.y *= shear.y.y }
      let map = Transform.skew(newValue.x, axis: newValue.y).affine
      (slant, shear) = (
        newValue, Matrix3(x: [map.a, map.b, 0], y: [map.c, map.d, 0], z: [0, 0, 1])
      )
    }
  }

  private var isFlat: Bool { rotation.x == 0 && rotation.y == 0 }

  private func blended(to other: TransformParts, by fraction: Double) -> TransformParts {
    var parts = self
    parts.scale += (other.scale - scale) * fraction
    parts.shear = shear.blended(to: other.shear, by: fraction)
    parts.rotation += (other.rotation - rotation) * fraction
    parts.translation += (other.translation - translation) * fraction
    parts.perspective += (other.perspective - perspective) * fraction
    return parts
  }

  private func composed(turning turn: Matrix3) -> Transform {
    let linear = Matrix3(x: shear.x * scale.x, y: shear.y * scale.y, z: shear.z * scale.z).then(
      turn)
    let rows = [SIMD4(linear.x, 0), SIMD4(linear.y, 0), SIMD4(linear.z, 0), SIMD4(translation, 1)]
    return Transform(
      rows: rows.flatMap { [$0.x + 0, $0.y + 0, $0.z + 0, ($0 * perspective).sum()] })
  }

  private static func number(of component: AnimatedKey.Component) -> WritableKeyPath<Self, Double> {
    switch component {
    case .rotationX: \.rotation.x
    case .rotationY: \.rotation.y
    case .rotation, .rotationZ: \.rotation.z
    case .scale, .scaleX: \.scale.x
    case .scaleY: \.scale.y
    case .scaleZ: \.scale.z
    case .translation, .translationX: \.translation.x
    case .translationY: \.translation.y
    case .translationZ: \.translation.z
    case .skew: \.skew.x
    case .skewAxis: \.skew.y
    }
  }
}
