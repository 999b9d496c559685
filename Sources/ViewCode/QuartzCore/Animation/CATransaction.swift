import Hosting

/// A change to a layer shows at once, so a transaction only gives its time to the animations that are
/// added in it, and waits for them.
open class CATransaction: NSObject {
  private struct Values {
    var duration: CFTimeInterval = 0.25
    var timingFunction: CAMediaTimingFunction?
    var disablesActions = false
    var completion: (() -> Void)?
    /// When its last animation ends, in seconds from now.
    var end: CFTimeInterval = 0
  }

  private static let stack = ThreadLocal<[Values]>()

  /// Outside any transaction a setting is dropped, since no turn of the run loop would end it.
  private static var current: Values {
    get { stack.value?.last ?? Values() }
    set { if let all = stack.value, !all.isEmpty { stack.value = all.dropLast() + [newValue] } }
  }

  open class func begin() {
    var inner = current
    (inner.completion, inner.end) = (nil, 0)
    stack.value = (stack.value ?? []) + [inner]
  }

  open class func commit() {
    let ended = current
    stack.value = stack.value?.dropLast()
    note(end: ended.end)
    if let completion = ended.completion { later(by: ended.end, completion) }
  }

  static func note(end: CFTimeInterval) { current.end = max(current.end, end) }

  open class func flush() {}
  open class func animationDuration() -> CFTimeInterval { current.duration }
  open class func setAnimationDuration(_ duration: CFTimeInterval) { current.duration = duration }
  open class func animationTimingFunction() -> CAMediaTimingFunction? { current.timingFunction }
  open class func setAnimationTimingFunction(_ function: CAMediaTimingFunction?) {
    current.timingFunction = function
  }
  open class func disableActions() -> Bool { current.disablesActions }
  open class func setDisableActions(_ flag: Bool) { current.disablesActions = flag }
  open class func completionBlock() -> (() -> Void)? { current.completion }
  open class func setCompletionBlock(_ block: (() -> Void)?) { current.completion = block }

  open class func setValue(_ value: Any?, forKey key: String) {
    if key == kCATransactionDisableActions { setDisableActions((try? converted(value)) ?? false) }
    if key == kCATransactionAnimationDuration {
      setAnimationDuration((try? converted(value)) ?? 0.25)
    }
  }
}
