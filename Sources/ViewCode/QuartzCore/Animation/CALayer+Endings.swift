public protocol CAAnimationDelegate: AnyObject {
  func animationDidStart(_ anim: CAAnimation)
  func animationDidStop(_ anim: CAAnimation, finished flag: Bool)
}

// Each of them is optional.
extension CAAnimationDelegate {
  public func animationDidStart(_ anim: CAAnimation) {}
  public func animationDidStop(_ anim: CAAnimation, finished flag: Bool) {}
}

/// Runs a block on the main queue after some seconds, and so only if the program lets that queue run.
package func later(by seconds: CFTimeInterval, _ block: @escaping () -> Void) {
  nonisolated(unsafe) let block = block
  if seconds < 1e6 { DispatchQueue.main.asyncAfter(deadline: .now() + max(0, seconds)) { block() } }
}

extension CALayer {
  /// Only an animation that some code waits for ever ends.
  func scheduleEnd(of animation: CAAnimation) {
    CATransaction.note(end: animation.end)
    guard let delegate = animation.delegate else { return }
    later(by: 0) { delegate.animationDidStart(animation) }
    later(by: animation.end) { [weak self] in
      let isFinished = self?.animations.contains { $0.animation === animation } == true
      if animation.isRemovedOnCompletion {
        self?.animations.removeAll { $0.animation === animation }
      }
      delegate.animationDidStop(animation, finished: isFinished)
    }
  }
}

extension CAAnimation {
  /// Seconds from now.
  fileprivate var end: CFTimeInterval {
    let active =
      repeatDuration > 0
      ? repeatDuration
      : duration * (autoreverses ? 2 : 1) * Double(repeatCount > 0 ? repeatCount : 1)
    return max(0, beginTime - CACurrentMediaTime()) + active / Double(abs(speed))
  }
}
