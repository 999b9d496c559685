import Hosting
import ViewTree

open class UIWindow: UIView {
  open private(set) var isKeyWindow = false
  open var screen: UIScreen { .main }

  open var rootViewController: UIViewController? {
    didSet {
      oldValue?.viewIfLoaded?.removeFromSuperview()
      showRoot()
    }
  }

  open override var isHidden: Bool { didSet { showRoot() } }

  public override init(frame: CGRect) {
    super.init(frame: frame)
    isHidden = true
  }

  public convenience init() { self.init(frame: UIScreen.main.bounds) }

  public required init?(coder: NSCoder) { nil }

  open func makeKey() { isKeyWindow = true }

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
    return device.safeAreaInsets.overlapped(by: frame.value, in: device.size)
  }
}
