import ViewTree

extension Animator {
  /// Puts views under a transform. One that changes nothing needs no view.
  func place(_ views: [View], by placement: Placement, fades: Bool = true) throws(RenderError)
    -> [View]
  {
    guard !views.isEmpty else { return [] }
    let map = placement.map
    let moves = !map.isConstant || map[0] != .identity
    guard moves || (fades && !placement.opacity.isAlways(1)) else { return views }
    var view = try host(for: views)
    // The view has no size, so it turns about the origin of its bounds.
    view.contentOffset = try animate("bounds.origin", of: &view, along: placement.anchor)
    view.center = try animate("position", of: &view, along: placement.position)
    try turn(&view, by: placement)
    if fades { try fade(&view, by: placement.opacity) }
    return [view]
  }

  /// A view for some others, which is the only one if that has nothing yet but its shape.
  func host(for views: [View]) throws(RenderError) -> View {
    if views.count == 1, views[0].isBareShape { return views[0] }
    try translation.count(views: 1)
    return View(holding: views)
  }

  func fade(_ view: inout View, by opacity: Varying<Double>) throws(RenderError) {
    view.alpha = try animate("opacity", of: &view, by: opacity).clamped(to: 0...1)
  }

  private func turn(_ view: inout View, by given: Placement) throws(RenderError) {
    var placement = given
    if placement.orientsAlongPath {
      placement.rotation = placement.rotation.with(try heading(of: placement.position.point), +)
    }
    let linear = placement.linear
    view.transform = try value(of: linear)
    guard !linear.isConstant else { return }
    // A matrix tells its parts only if it is flat and has no skew, no mirror and no scale of 0.
    let scale = try value(of: placement.scale)
    let isSkewed = !placement.skew.isAlways(0)
    let isDeep = !placement.rotationX.isAlways(0) || !placement.rotationY.isAlways(0)
    let isUnclear = isSkewed || isDeep || min(scale.x, scale.y) < 1e-6
    var parts = [
      ("scale.x", placement.scale.map(\.x)), ("scale.y", placement.scale.map(\.y)),
      ("rotation.z", placement.rotation),
    ]
    if isSkewed { parts = [("skew", placement.skew), ("skew.axis", placement.skewAxis)] + parts }
    if isDeep {
      parts += [("rotation.x", placement.rotationX), ("rotation.y", placement.rotationY)]
    }
    for (name, part) in parts {
      try animate("transform." + name, of: &view, by: part, always: isUnclear)
    }
  }

  /// The direction in which a point moves at each frame, without jumps of a whole turn.
  private func heading(of point: Varying<Point>) throws(RenderError) -> Varying<Double> {
    let ends = point.segments.joined().flatMap { [$0.start, $0.end] }
    guard let first = ends.min(), let last = ends.max(), last > first else { return .constant(0) }
    try translation.budget.spend(10_000 * (last - first), on: .motion)
    try translation.count(numbers: Int(saturating: last - first))
    var keys: [(frame: Double, angle: Double)] = []
    for frame in Array(stride(from: first, to: last, by: 1)) + [last] {
      let near = frame.clamped(to: first + 0.02...max(first + 0.02, last - 0.02))
      let step = point[near + 0.01] - point[near - 0.01]
      let before = keys.last?.angle ?? step.angle
      let turns = ((before - step.angle) / (2 * .pi)).rounded()
      keys.append((frame, step == .zero ? before : step.angle + 2 * .pi * turns))
    }
    let keyframes = zip(keys, keys.dropFirst() + keys.suffix(1)).map {
      Keyframe(frame: $0.frame, value: $0.angle, target: $1.angle, curves: [.linear])
    }
    return Varying(keyframes, cost: 1) { $0.value + ($0.target - $0.value) * $1 } ?? .constant(0)
  }
}

extension View {
  /// Whether it has only a shape and that shape's animations, so that it can take on a transform.
  var isBareShape: Bool {
    shape != nil && alpha == 1 && blendMode == .normal && center == .zero && contentOffset == .zero
      && transform.isIdentity && !isHidden && timing == nil && mask == nil && shadow == nil
      && filters.isEmpty && animations.allSatisfy { $0.keyPath?.hasPrefix("shape.") == true }
  }
}
