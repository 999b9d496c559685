public enum UIViewAnimatingPosition: Int, Sendable { case end, start, current }

/// It only plays from its start to its end.
@MainActor @preconcurrency open class UIViewPropertyAnimator: NSObject {
  open private(set) var isRunning = false
  public let duration: TimeInterval
  private var curve: CAMediaTimingFunction?
  private var dampingRatio: CGFloat?
  private var changes: [() -> Void]
  private var completions: [(UIViewAnimatingPosition) -> Void] = []

  public init(duration: TimeInterval, curve: UIView.AnimationCurve, animations: (() -> Void)? = nil)
  {
    (self.duration, changes) = (duration, animations.map { [$0] } ?? [])
    self.curve = UIView.AnimationOptions(rawValue: UInt(curve.rawValue) << 16).curve
  }

  public convenience init(
    duration: TimeInterval, controlPoint1 a: CGPoint, controlPoint2 b: CGPoint,
    animations: (() -> Void)? = nil
  ) {
    self.init(duration: duration, curve: .linear, animations: animations)
    curve = CAMediaTimingFunction(controlPoints: Float(a.x), Float(a.y), Float(b.x), Float(b.y))
  }

  public convenience init(
    duration: TimeInterval, dampingRatio: CGFloat, animations: (() -> Void)? = nil
  ) {
    self.init(duration: duration, curve: .linear, animations: animations)
    self.dampingRatio = dampingRatio
  }

  open func addAnimations(_ animation: @escaping () -> Void) { changes.append(animation) }
  open func addCompletion(_ completion: @escaping (UIViewAnimatingPosition) -> Void) {
    completions.append(completion)
  }

  open func startAnimation(afterDelay delay: TimeInterval = 0) {
    let animation = ViewAnimation(duration: duration, delay: delay)
    (animation.curve, animation.spring, isRunning) = (
      curve ?? animation.curve, dampingRatio.map { ($0, 0) }, true
    )
    animation.run({ for change in changes { change() } }) { [self] _ in
      isRunning = false
      for completion in completions { completion(.end) }
    }
    changes = []
  }
}
