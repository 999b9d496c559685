import Hosting

public typealias UIDeviceOrientation = UIInterfaceOrientation

@MainActor @preconcurrency open class UIDevice: NSObject {
  public static let current = UIDevice()
  public nonisolated static let orientationDidChangeNotification = Notification.Name(
    "UIDeviceOrientationDidChangeNotification")

  open var userInterfaceIdiom: UIUserInterfaceIdiom {
    UITraitCollection.ofScreen.userInterfaceIdiom
  }
  open var orientation: UIDeviceOrientation { UIApplication.shared.statusBarOrientation }
  open var name: String { Host.settings.device.name }
  open var model: String { userInterfaceIdiom == .pad ? "iPad" : "iPhone" }
  open var systemName: String { "iOS" }
  open var systemVersion: String { Host.settings.systemVersion }
}
