import Hosting

public enum UIInterfaceOrientation: Int, Sendable {
  case unknown, portrait, portraitUpsideDown, landscapeRight, landscapeLeft

  public var isLandscape: Bool { rawValue > 2 }
  public var isPortrait: Bool { self == .portrait || self == .portraitUpsideDown }
}

public struct UIInterfaceOrientationMask: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let portrait = Self(rawValue: 2), landscape = Self(rawValue: 24),
    allButUpsideDown = Self(rawValue: 26), all = Self(rawValue: 30)
}

/// An app that is always active, with the window that was last made key.
open class UIApplication: UIResponder {
  public enum State: Int, Sendable { case active, inactive, background }

  public static let shared = UIApplication()
  public nonisolated static let didBecomeActiveNotification = Notification.Name(
    "UIApplicationDidBecomeActiveNotification")
  public nonisolated static let willResignActiveNotification = Notification.Name(
    "UIApplicationWillResignActiveNotification")
  public nonisolated static let didEnterBackgroundNotification = Notification.Name(
    "UIApplicationDidEnterBackgroundNotification")
  public nonisolated static let willEnterForegroundNotification = Notification.Name(
    "UIApplicationWillEnterForegroundNotification")
  public nonisolated static let didReceiveMemoryWarningNotification = Notification.Name(
    "UIApplicationDidReceiveMemoryWarningNotification")

  open internal(set) var keyWindow: UIWindow?
  open var windows: [UIWindow] { keyWindow.map { [$0] } ?? [] }
  open var connectedScenes: Set<UIScene> { [UIWindowScene.shared] }
  open var applicationState: State { .active }
  open var userInterfaceLayoutDirection: UIUserInterfaceLayoutDirection { UIHost.layoutDirection }
  open var preferredContentSizeCategory: UIContentSizeCategory {
    UIHost.preferredContentSizeCategory
  }
  open var statusBarOrientation: UIInterfaceOrientation {
    UIWindowScene.shared.interfaceOrientation
  }
  open var statusBarFrame: CGRect {
    CGRect(
      x: 0, y: 0, width: Host.settings.device.size.width,
      height: Host.settings.device.safeAreaInsets.top)
  }

  /// Libraries that app extensions may link reach `shared` in this way.
  public static func value(forKey key: String) -> Any? { key == "sharedApplication" ? shared : nil }
  public static func value(forKeyPath path: String) -> Any? { value(forKey: path) }

  open func canOpenURL(_ url: URL) -> Bool { false }
  open func open(
    _ url: URL, options: [AnyHashable: Any] = [:], completionHandler: ((Bool) -> Void)? = nil
  ) { completionHandler?(false) }
}

open class UIScene: UIResponder {
  public enum ActivationState: Sendable {
    case unattached, foregroundActive, foregroundInactive, background
  }

  open var activationState: ActivationState { .foregroundActive }
}

open class UIWindowScene: UIScene {
  static let shared = UIWindowScene()

  open var screen: UIScreen { .main }
  open var windows: [UIWindow] { UIApplication.shared.windows }
  open var keyWindow: UIWindow? { UIApplication.shared.keyWindow }
  open var interfaceOrientation: UIInterfaceOrientation {
    screen.bounds.width > screen.bounds.height ? .landscapeRight : .portrait
  }
}
