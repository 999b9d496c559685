import ViewTree

/// `CAMediaTiming`: where in its run an animation is, at a time of its parent.
struct Timing: Sendable {
  /// A place in the run.
  struct Phase {
    /// The progress from 0 to 1, after the curve and the spring, which may overshoot.
    let progress: Double
    /// The cycles that are over.
    let repeats: Double
  }

  /// The length of one run, in the animation's own seconds.
  let duration: Double
  private let animation: View.Animation
  private let settling: Double

  /// Times such as n / 30 miss an end by this much.
  private static let noise = 1e-9
  /// Apps write "for ever" as the largest float.
  private static let endless = 1e9

  init(_ animation: View.Animation, groupDuration: Double?) {
    self.animation = animation
    settling = animation.spring?.settlingDuration ?? 0
    let implied = animation.spring == nil ? groupDuration : settling
    let wanted =
      animation.duration > 0 ? animation.duration : implied ?? View.Animation.defaultDuration
    duration = wanted.isNaN ? Self.endless : wanted.clamped(to: Self.noise...Self.endless)
  }

  /// The parent's time at which it has ended, or has played once if it never ends.
  var end: Double {
    guard animation.speed != 0 else { return 0 }
    let once = cycle < Self.endless ? cycle : animation.spring?.period ?? cycle
    let repeatsForEver = max(animation.repeatCount, activeDuration) >= Self.endless
    return animation.beginTime + (repeatsForEver ? once : activeDuration) / abs(animation.speed)
  }

  /// Gives nil while the animation has no effect.
  func phase(at time: Double) -> Phase? {
    guard let elapsed = elapsed(at: time) else { return nil }
    var cycles = ((animation.speed < 0 ? -elapsed : elapsed) + animation.timeOffset) / cycle
    if abs(cycles - cycles.rounded()) * cycle < Self.noise { cycles = cycles.rounded() }
    guard cycles.isFinite else { return nil }
    // The last instant belongs to the cycle that it ends, and so does a pause there.
    let isAtEnd =
      animation.speed == 0
      ? cycles > 0 : animation.speed > 0 && elapsed > activeDuration - Self.noise
    let repeats = isAtEnd ? cycles.rounded(.up) - 1 : cycles.rounded(.down)
    let fraction = cycles - repeats
    return Phase(
      progress: progress(at: animation.autoreverses ? 1 - abs(1 - 2 * fraction) : fraction),
      repeats: max(0, repeats))
  }

  private var cycle: Double { animation.autoreverses ? 2 * duration : duration }

  private var activeDuration: Double {
    if animation.repeatDuration > 0 { return animation.repeatDuration }
    return cycle * (animation.repeatCount > 0 ? animation.repeatCount : 1)
  }

  private func elapsed(at time: Double) -> Double? {
    let fill = animation.fillMode
    if time < animation.beginTime - Self.noise {
      return fill == .backwards || fill == .both ? 0 : nil
    }
    let elapsed = max(0, time - animation.beginTime) * abs(animation.speed)
    let stays = (fill == .forwards || fill == .both) && !animation.isRemovedOnCompletion
    return stays || elapsed <= activeDuration + Self.noise ? min(elapsed, activeDuration) : nil
  }

  private func progress(at fraction: Double) -> Double {
    let paced = animation.timingFunction.progress(at: fraction)
    guard let spring = animation.spring else { return paced }
    return paced == 1 && duration >= settling ? 1 : spring.progress(after: paced * duration)
  }
}
