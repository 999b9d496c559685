import ViewTree

/// The transform and the opacity of a layer, a group or a repeater's copy. Angles are in radians.
struct Placement {
  /// A point that moves along chords, and the curves that it takes in place of some.
  struct Course {
    var point, chords: Varying<Point>
    var arcs: [(span: Segment, path: Path)] = []

    init(_ point: Varying<Point>) { (self.point, chords) = (point, point) }

    init(_ property: Object) {
      self.init(property.point())
      let keys = point.isConstant || property.isSplit ? [] : property.numberKeyframes
      arcs = zip(keys, keys.dropFirst()).compactMap { key, next in
        key.arc.map { (Segment(start: key.frame, end: next.frame, curves: key.curves), $0) }
      }
      if !arcs.isEmpty { chords = property.numbers(followsArcs: false).map(Point.init(lottie:)) }
    }
  }

  var anchor, position: Course
  var scale: Varying<Point>
  var rotation, rotationX, rotationY, skew, skewAxis, opacity: Varying<Double>
  let orientsAlongPath: Bool

  init(_ transform: Object, orientsAlongPath: Bool = false) {
    (anchor, position) = (Course(transform["a"]), Course(transform["p"]))
    scale = transform["s"].point(100).map { $0 * 0.01 }
    let orientation = transform["or"].numbers()
    func turn(_ property: Object, axis: Int) -> Varying<Double> {
      property.angle().with(orientation) { $0 + (axis < $1.count ? $1[axis] * .pi / 180 : 0) }
    }
    rotation = turn(transform["r"].exists ? transform["r"] : transform["rz"], axis: 2)
    (rotationX, rotationY) = (turn(transform["rx"], axis: 0), turn(transform["ry"], axis: 1))
    // The file's skew and its axis both count against the clock.
    skew = transform["sk"].angle().map { -$0.clamped(to: -1.484...1.484) }
    skewAxis = transform["sa"].angle().map(-)
    opacity = transform["o"].fraction()
    self.orientsAlongPath = orientsAlongPath
  }

  /// All but the anchor and the position.
  var linear: Varying<Transform> {
    Varying.all([skew, skewAxis, rotationX, rotationY, rotation]).with(scale) { angles, scale in
      let flat = Transform.scale(scale.x, scale.y).then(.skew(angles[0], axis: angles[1]))
      let isFlat = angles[2] == 0 && angles[3] == 0
      return (isFlat ? flat : flat.then(.rotateX(angles[2])).then(.rotateY(angles[3]))).then(
        .rotate(angles[4]))
    }
  }

  /// The map from its own coordinates to its parent's.
  var map: Varying<Affine> {
    linear.with(anchor.point) { Affine(translation: -$1).then($0.affine) }
      .with(position.point) { $0.translated(by: $1) }
  }
}
