public struct UIAccessibilityTraits: OptionSet, Sendable {
  public let rawValue: UInt64
  public init(rawValue: UInt64) { self.rawValue = rawValue }

  public static let none: Self = []
  public static let button = Self(rawValue: 1), link = Self(rawValue: 2), image = Self(rawValue: 4),
    selected = Self(rawValue: 8)
  public static let staticText = Self(rawValue: 64), notEnabled = Self(rawValue: 256),
    updatesFrequently = Self(rawValue: 512)
  public static let summaryElement = Self(rawValue: 128), searchField = Self(rawValue: 1024),
    allowsDirectInteraction = Self(rawValue: 8192)
  public static let adjustable = Self(rawValue: 4096), header = Self(rawValue: 65_536)
}

/// Every setting of accessibility is off.
public enum UIAccessibility {
  public enum Notification: Sendable { case announcement, layoutChanged, screenChanged }

  public static let isVoiceOverRunning = false, isReduceMotionEnabled = false
  public static let isReduceTransparencyEnabled = false, isBoldTextEnabled = false

  public static func post(notification: Notification, argument: Any?) {}
  @MainActor @preconcurrency public static func convertToScreenCoordinates(
    _ rect: CGRect, in view: UIView
  ) -> CGRect { view.convert(rect, to: nil) }
}

open class UIAccessibilityElement: UIResponder {
  open weak var accessibilityContainer: AnyObject?
  open var accessibilityFrameInContainerSpace = CGRect.zero

  public init(accessibilityContainer container: Any) {
    accessibilityContainer = container as AnyObject
  }
}

@MainActor @preconcurrency open class UIAccessibilityCustomAction: NSObject {
  public init(name: String, target: Any?, selector: Selector) {}
  public init(name: String, actionHandler: @escaping (UIAccessibilityCustomAction) -> Bool) {}
}
