import ViewTree

/// The values that one animation gives its key, from the start of a run to its end.
struct Course: Sendable {
  let value: @Sendable (_ progress: Double) -> Animated

  /// Gives nil for an animation that changes nothing. `model` is the key's own value, if it has
  /// one.
  init?(_ animation: View.Animation, model: Animated?) throws(RenderError) {
    if let path = animation.path {
      guard let point = Self.point(along: path, for: animation) else { return nil }
      value = { .point(point($0)) }
      return
    }
    let keyframes =
      animation.values.isEmpty
      ? Keyframes(try Self.ends(of: animation, model: model))
      : Keyframes(animation.values.map(\.content), of: animation)
    guard let keyframes else { return nil }
    value = { keyframes.value(at: $0) }
  }

  /// The direction in which a point moves, in radians.
  func heading(at progress: Double) -> Double {
    let near = progress.clamped(to: 1e-5...1 - 1e-5)
    let step = value(near + 1e-5).adding(value(near - 1e-5), times: -1)
    return if case .point(let ahead) = step { ahead.angle } else { 0 }
  }

  private static func ends(of animation: View.Animation, model: Animated?) throws(RenderError)
    -> [Animated]
  {
    let step = animation.byValue?.content
    let stated = (from: animation.fromValue?.content, to: animation.toValue?.content)
    guard stated.from ?? stated.to ?? step != nil else { return [] }
    let before = step.flatMap { stated.to?.adding($0, times: -1) }
    guard let from = stated.from ?? before ?? model,
      let to = stated.to ?? step.map({ from.adding($0, times: 1) }) ?? model
    else {
      throw RenderError(.scene, "the view has no value for this key, so give both ends")
    }
    return [from, to]
  }

  /// Each segment is one step of the keyframes, unless the pace is even.
  private static func point(along path: Path, for animation: View.Animation)
    -> (@Sendable (Double) -> Point)?
  {
    let curves = path.subpaths.flatMap { subpath in
      let closes = subpath.isClosed == true && subpath.end != subpath.start
      return subpath.curves + (closes ? [Cubic(from: subpath.end, to: subpath.start)] : [])
    }
    if animation.calculationMode.isPaced, case let line = MeasuredPath(path), line.length > 0 {
      return { line.point(at: $0 * line.length) }
    }
    let stops = animation.calculationMode == .discrete ? max(2, curves.count) : curves.count + 1
    guard !curves.isEmpty, let keyframes = Keyframes((0..<stops).map(Double.init), of: animation)
    else { return nil }
    return { progress in
      let place = keyframes.value(at: progress)
      let index = Int(saturating: place).clamped(to: 0...curves.count - 1)
      return curves[index].point(at: place - Double(index))
    }
  }
}

extension Keyframes {
  fileprivate init?(_ values: [Value], of animation: View.Animation) {
    self.init(
      values, times: animation.keyTimes, curves: animation.timingFunctions,
      mode: animation.calculationMode)
  }
}
