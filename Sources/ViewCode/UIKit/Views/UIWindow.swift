import Hosting
import ViewTree

open class UIWindow: UIView {
  public struct Level: RawRepresentable, Hashable, Sendable {
    public let rawValue: CGFloat
    public init(rawValue: CGFloat) { self.rawValue = rawValue }

    public static let normal = Self(rawValue: 0), statusBar = Self(rawValue: 1000),
      alert = Self(rawValue: 2000)
  }

  open var windowLevel = Level.normal
  open var windowScene: UIWindowScene? { .shared }
  open var isKeyWindow: Bool { UIApplication.shared.keyWindow === self }
  open var screen: UIScreen { .main }

  open var rootViewController: UIViewController? {
    didSet {
      oldValue?.viewIfLoaded?.removeFromSuperview()
      showRoot()
    }
  }

  open override var isHidden: Bool { didSet { showRoot() } }

  /// A test's safe area, in place of the device's.
  package var statedSafeArea: UIEdgeInsets?

  public override init(frame: CGRect) { super.init(frame: frame) }
  public convenience init() { self.init(frame: UIScreen.main.bounds) }
  public convenience init(windowScene: UIWindowScene) { self.init() }
  public required init?(coder: NSCoder) { super.init(coder: coder) }

  override func didInitialize() { isHidden = true }

  open func makeKey() { UIApplication.shared.keyWindow = self }

  open func makeKeyAndVisible() {
    isHidden = false
    makeKey()
  }

  private func showRoot() {
    guard !isHidden, let view = rootViewController?.view, view.superview !== self else { return }
    (view.frame, view.autoresizingMask) = (bounds, [.flexibleWidth, .flexibleHeight])
    addSubview(view)
  }

  /// A window lies on the screen of `UIHost.device`.
  override var inheritedSafeArea: EdgeInsets {
    let device = Host.settings.device
    return statedSafeArea?.value
      ?? device.safeAreaInsets.overlapped(by: frame.value, in: device.size)
  }
}
