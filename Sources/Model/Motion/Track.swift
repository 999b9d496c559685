import ViewTree

/// An animation that is ready to play on its view.
struct Track: Sendable {
  private enum Effect {
    case key(AnimatedKey, Course)
    case group([Track])
  }

  let timing: Timing
  /// The steps that one frame of it takes.
  let cost: Double
  private let effect: Effect
  private let animation: View.Animation

  private static let turning = try? AnimatedKey("transform.rotation.z")

  /// `key` is its place in the view, such as `animations[0]`, which errors have as theirs.
  init(_ animation: View.Animation, of view: View, at key: String, groupDuration: Double? = nil)
    throws(RenderError)
  {
    let timing = Timing(animation, groupDuration: groupDuration)
    self.timing = timing
    self.animation = animation
    guard let keyPath = animation.keyPath else {
      let members = try Self.tracks(
        animation.animations, of: view, inside: key + ".", groupDuration: timing.duration)
      effect = .group(members)
      cost = members.reduce(100) { $0 + $1.cost }
      return
    }
    do {
      let target = try AnimatedKey(keyPath)
      try target.checkPresence(in: view)
      let course = try Course(animation, model: Presentation(view).value(of: target))
      effect = course.map { .key(target, $0) } ?? .group([])
      cost = 5000 + 300 * Double(course?.value(0.5).numbers.count ?? 0)
    } catch {
      throw error.located(at: key)
    }
  }

  static func tracks(
    _ animations: [View.Animation], of view: View, inside prefix: String = "",
    groupDuration: Double? = nil
  ) throws(RenderError) -> [Track] {
    try animations.enumerated().map { index, animation throws(RenderError) in
      try Track(
        animation, of: view, at: "\(prefix)animations[\(index)]", groupDuration: groupDuration)
    }
  }

  /// `time` is the scene's, or the group's.
  func apply(to presentation: inout Presentation, at time: Double) {
    guard let phase = timing.phase(at: time) else { return }
    switch effect {
    case .group(let members):
      for member in members {
        member.apply(to: &presentation, at: phase.progress * timing.duration)
      }
    case .key(let key, let course):
      var value = course.value(phase.progress)
      if animation.isCumulative, !animation.autoreverses, phase.repeats > 0 {
        value = value.adding(course.value(1), times: phase.repeats)
      }
      presentation.set(key, to: value, adding: animation.isAdditive)
      guard let mode = animation.rotationMode, let turning = Self.turning else { return }
      let angle = course.heading(at: phase.progress) + (mode == .autoReverse ? .pi : 0)
      presentation.set(turning, to: .number(angle), adding: true)
    }
  }
}
