extension UIView {
  public enum AnimationCurve: Int, Sendable { case easeInOut, easeIn, easeOut, linear }

  public struct AnimationOptions: OptionSet, Sendable {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let layoutSubviews = Self(rawValue: 1), allowUserInteraction = Self(rawValue: 2)
    public static let beginFromCurrentState = Self(rawValue: 4), `repeat` = Self(rawValue: 8),
      autoreverse = Self(rawValue: 16)
    public static let overrideInheritedDuration = Self(rawValue: 32),
      overrideInheritedCurve = Self(rawValue: 64)
    public static let allowAnimatedContent = Self(rawValue: 128),
      overrideInheritedOptions = Self(rawValue: 512)
    public static let curveEaseInOut: Self = [], curveEaseIn = Self(rawValue: 1 << 16),
      curveEaseOut = Self(rawValue: 2 << 16)
    public static let curveLinear = Self(rawValue: 3 << 16)
    public static let transitionFlipFromLeft = Self(rawValue: 1 << 20),
      transitionFlipFromRight = Self(rawValue: 2 << 20)
    public static let transitionCrossDissolve = Self(rawValue: 5 << 20)

    var curve: CAMediaTimingFunction {
      CAMediaTimingFunction(
        name: [.easeInEaseOut, .easeIn, .easeOut, .linear][Int(rawValue >> 16 & 3)])
    }
  }

  public struct KeyframeAnimationOptions: OptionSet, Sendable {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let calculationModeLinear: Self = [], allowUserInteraction = Self(rawValue: 2),
      beginFromCurrentState = Self(rawValue: 4)
  }

  public static var areAnimationsEnabled: Bool { ViewAnimation.isEnabled }
  public static var inheritedAnimationDuration: TimeInterval {
    ViewAnimation.current?.duration ?? 0
  }
  public static func setAnimationsEnabled(_ enabled: Bool) { ViewAnimation.isEnabled = enabled }

  public static func performWithoutAnimation(_ actions: () -> Void) {
    ViewAnimation.open.append(nil)
    actions()
    ViewAnimation.open.removeLast()
  }

  public static func animate(withDuration duration: TimeInterval, animations: @escaping () -> Void)
  {
    ViewAnimation(duration: duration).run(animations, completion: nil)
  }

  public static func animate(
    withDuration duration: TimeInterval, delay: TimeInterval = 0, options: AnimationOptions = [],
    animations: @escaping () -> Void,
    completion: ((Bool) -> Void)? = nil
  ) {
    ViewAnimation(duration: duration, delay: delay, options: options).run(
      animations, completion: completion)
  }

  public static func animate(
    withDuration duration: TimeInterval, delay: TimeInterval,
    usingSpringWithDamping dampingRatio: CGFloat,
    initialSpringVelocity velocity: CGFloat, options: AnimationOptions = [],
    animations: @escaping () -> Void,
    completion: ((Bool) -> Void)? = nil
  ) {
    let animation = ViewAnimation(duration: duration, delay: delay, options: options)
    animation.spring = (dampingRatio, velocity)
    animation.run(animations, completion: completion)
  }

  /// The new state shows at once: no transition is drawn.
  public static func transition(
    with view: UIView, duration: TimeInterval, options: AnimationOptions = [],
    animations: (() -> Void)?, completion: ((Bool) -> Void)? = nil
  ) {
    ViewAnimation(duration: duration).run(
      { performWithoutAnimation(animations ?? {}) }, completion: completion)
  }

  public static func animateKeyframes(
    withDuration duration: TimeInterval, delay: TimeInterval,
    options: KeyframeAnimationOptions = [], animations: @escaping () -> Void,
    completion: ((Bool) -> Void)? = nil
  ) {
    ViewAnimation(duration: duration, delay: delay).run(animations, completion: completion)
  }

  /// Each keyframe runs evenly.
  public static func addKeyframe(
    withRelativeStartTime start: Double, relativeDuration share: Double,
    animations: @escaping () -> Void
  ) {
    guard let whole = ViewAnimation.current else { return animations() }
    ViewAnimation(
      duration: share * whole.duration, delay: whole.delay + start * whole.duration,
      options: .curveLinear
    ).run(animations, completion: nil)
  }
}
