open class CAAnimation: NSObject, CAAction {
  open var beginTime: CFTimeInterval = 0
  open var duration: CFTimeInterval = 0
  open var speed: Float = 1
  open var timeOffset: CFTimeInterval = 0
  open var repeatCount: Float = 0
  open var repeatDuration: CFTimeInterval = 0
  open var autoreverses = false
  open var fillMode = CAMediaTimingFillMode.removed
  open var timingFunction: CAMediaTimingFunction?
  open var isRemovedOnCompletion = true
  open var delegate: (any CAAnimationDelegate)?

  private var extraValues: [String: Any] = [:]

  public override init() { super.init() }

  open func value(forKey key: String) -> Any? { extraValues[key] }
  open func setValue(_ value: Any?, forKey key: String) { extraValues[key] = value }

  open override func copy() -> Any { copy(into: CAAnimation()) }

  /// What a layer keeps: a copy, with what the transaction says of time.
  func frozen() -> CAAnimation {
    let own = copy() as? CAAnimation ?? self
    if duration == 0 { own.duration = CATransaction.animationDuration() }
    own.timingFunction = timingFunction ?? CATransaction.animationTimingFunction()
    return own
  }

  func copy<Other: CAAnimation>(into other: Other) -> Other {
    (other.beginTime, other.duration, other.speed, other.timeOffset) = (
      beginTime, duration, speed, timeOffset
    )
    (other.repeatCount, other.repeatDuration, other.autoreverses) = (
      repeatCount, repeatDuration, autoreverses
    )
    (other.fillMode, other.timingFunction) = (fillMode, timingFunction)
    (other.isRemovedOnCompletion, other.delegate) = (isRemovedOnCompletion, delegate)
    other.extraValues = extraValues
    return other
  }
}
