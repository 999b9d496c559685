import Budgeting
import Motion
import ViewTree

/// Gives a view's keys their values, and the animations that take them on from there.
///
/// A value keeps the keyframes that it comes from wherever their pace describes it. Only a span
/// that no single pace describes, as when a star turns, is split until lines do.
struct Animator {
  let translation: Translation
  /// The frame that shows first, whose values are the views' own.
  let restFrame: Double

  private typealias Curve = View.Animation.TimingFunction
  private typealias Key = (frame: Double, value: Animated, curve: Curve)

  private var rate: Double { translation.animation.rate }

  /// The value at rest.
  func value<Value>(of varying: Varying<Value>) throws(RenderError) -> Value {
    try translation.budget.spend(20 * varying.cost, on: .motion)
    return varying[restFrame]
  }

  /// Gives the value at rest. With `always`, a constant gets an animation too.
  @discardableResult
  func animate<Value: Animatable>(
    _ keyPath: String, of view: inout View, by varying: Varying<Value>, always: Bool = false
  ) throws(RenderError) -> Value {
    let own = try value(of: varying)
    var keys =
      varying.isConstant ? [] : try keys(of: varying.map(\.animated), within: Value.tolerance)
    if keys.allSatisfy({ $0.value == keys[0].value }) {
      keys = always ? [0, 1].map { (restFrame + $0, own.animated, .linear) } : []
    }
    guard let start = keys.first?.frame, let last = keys.last?.frame else { return own }
    // A lone jump needs a run to happen in.
    if last == start { keys.append((start + 1, keys[keys.count - 1].value, .linear)) }
    let length = last == start ? 1 : last - start
    var animation = View.Animation(
      keyPath: keyPath, values: keys.map { .init($0.value) },
      keyTimes: keys.count == 2 && last > start ? [] : keys.map { ($0.frame - start) / length },
      duration: length / rate)
    if keys.contains(where: { $0.curve != .linear }) {
      animation.timingFunctions = keys.dropFirst().map(\.curve)
    }
    (animation.beginTime, animation.fillMode, animation.isRemovedOnCompletion) = (
      start / rate, .both, false
    )
    view.animations.append(animation)
    return own
  }

  /// A point whose axes have paces of their own gets an animation for each.
  func animate(_ keyPath: String, of view: inout View, along course: Placement.Course)
    throws(RenderError) -> Point
  {
    let chords = course.chords
    if chords.segments.count > 1
      || chords.segments.joined().contains(where: { $0.curves.count > 1 })
    {
      try animate(keyPath + ".x", of: &view, by: chords.map { Length($0.x) })
      try animate(keyPath + ".y", of: &view, by: chords.map { Length($0.y) })
    } else {
      try animate(keyPath, of: &view, by: chords)
    }
    for (span, path) in course.arcs where span.end > span.start {
      try translation.count(numbers: 100)
      var arc = View.Animation(keyPath: keyPath, duration: (span.end - span.start) / rate)
      (arc.path, arc.calculationMode) = (path, .paced)
      (arc.beginTime, arc.timingFunction) = (span.start / rate, span.curves[0])
      view.animations.append(arc)
    }
    return try value(of: course.point)
  }

  /// Each key has the curve that leads to it.
  private func keys(of varying: Varying<Animated>, within tolerance: Double) throws(RenderError)
    -> [Key]
  {
    let segments = Array(varying.segments.joined())
    try translation.budget.spend(200 * Double(segments.count), on: .motion)
    let frames = Set(segments.flatMap { [$0.start, $0.end] }).sorted()
    let starting = Dictionary(grouping: segments, by: \.start)
    func value(_ frame: Double, isJustBefore: Bool = false) throws(RenderError) -> Animated {
      try translation.budget.spend(20 * varying.cost, on: .motion)
      return varying.at(Moment(frame: frame, isJustBefore: isJustBefore))
    }
    var keys: [Key] = []
    func add(_ key: Key) throws(RenderError) {
      try translation.count(numbers: Int(saturating: varying.cost))
      keys.append(key)
    }
    /// Leads from the last key to a value.
    func reach(_ end: Double, _ target: Animated, trying curves: [Curve]) throws(RenderError) {
      let (start, origin, _) = keys[keys.count - 1]
      let (from, to) = (origin.numbers, target.numbers)
      let probes = try [0.23, 0.5, 0.81].map { share throws(RenderError) in
        (share: share, numbers: try value(start + share * (end - start)).numbers)
      }
      let fitting = curves.first { curve in
        probes.allSatisfy { probe in
          let progress = curve.progress(at: probe.share)
          return probe.numbers.count == from.count && to.count == from.count
            && from.indices.allSatisfy {
              abs(from[$0] + (to[$0] - from[$0]) * progress - probe.numbers[$0]) <= tolerance
            }
        }
      }
      let middle = ((start + end) / 2).rounded()
      guard fitting == nil, middle > start, middle < end else {
        return try add((end, target, fitting ?? .linear))
      }
      try reach(middle, value(middle), trying: [.linear])
      try reach(end, target, trying: [.linear])
    }
    for frame in frames {
      let (before, after) = (try value(frame, isJustBefore: true), try value(frame))
      if let start = keys.last?.frame {
        let paces = (starting[start] ?? []).filter { $0.end == frame }.flatMap(\.curves).distinct
        try reach(frame, before, trying: paces.prefix(4) + [.linear])
      } else {
        try add((frame, before, .linear))
      }
      if after != before { try add((frame, after, .linear)) }
    }
    return keys
  }
}
