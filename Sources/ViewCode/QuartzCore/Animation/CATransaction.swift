import Hosting

/// A change to a layer shows at once, so a transaction only gives its time to the animations that are
/// added in it. No time passes, so its completion block is never called.
open class CATransaction: NSObject {
  private struct Values {
    var duration: CFTimeInterval = 0.25
    var timingFunction: CAMediaTimingFunction?
    var disablesActions = false
  }

  private static let stack = ThreadLocal<[Values]>("transactions")

  private static var current: Values {
    get { stack.value?.last ?? Values() }
    set { stack.value = (stack.value ?? []).dropLast() + [newValue] }
  }

  open class func begin() { stack.value = (stack.value ?? []) + [current] }
  open class func commit() { stack.value = stack.value?.dropLast() }
  open class func flush() {}
  open class func animationDuration() -> CFTimeInterval { current.duration }
  open class func setAnimationDuration(_ duration: CFTimeInterval) { current.duration = duration }
  open class func animationTimingFunction() -> CAMediaTimingFunction? { current.timingFunction }
  open class func setAnimationTimingFunction(_ function: CAMediaTimingFunction?) {
    current.timingFunction = function
  }
  open class func disableActions() -> Bool { current.disablesActions }
  open class func setDisableActions(_ flag: Bool) { current.disablesActions = flag }
  open class func setCompletionBlock(_ block: (() -> Void)?) {}
}
