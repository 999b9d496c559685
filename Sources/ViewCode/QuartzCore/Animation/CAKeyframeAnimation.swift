open class CAKeyframeAnimation: CAPropertyAnimation {
  open var values: [Any]?
  open var path: CGPath?
  open var keyTimes: [NSNumber]?
  open var timingFunctions: [CAMediaTimingFunction]?
  open var calculationMode = CAAnimationCalculationMode.linear
  open var rotationMode: CAAnimationRotationMode?

  open override func copy() -> Any {
    let twin = copy(into: CAKeyframeAnimation())
    (twin.values, twin.path, twin.keyTimes, twin.timingFunctions) = (
      values, path?.copy(), keyTimes, timingFunctions
    )
    (twin.calculationMode, twin.rotationMode) = (calculationMode, rotationMode)
    return twin
  }
}
