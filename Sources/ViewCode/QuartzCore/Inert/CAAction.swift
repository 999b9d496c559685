/// There are no implicit animations, so no action is ever run.
public protocol CAAction {}

extension NSNull: CAAction {}

public let kCATransactionDisableActions = "disableActions"
public let kCATransactionAnimationDuration = "animationDuration"
public let kCFBooleanTrue: Bool! = true
public let kCFBooleanFalse: Bool! = false
