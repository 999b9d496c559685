public enum UIStatusBarStyle: Int, Sendable {
  case `default`, lightContent
  case darkContent = 3
}
public enum UIModalPresentationStyle: Sendable {
  case automatic, fullScreen, pageSheet, formSheet, currentContext, custom, overFullScreen,
    overCurrentContext, popover
}
public enum UIModalTransitionStyle: Sendable { case coverVertical, flipHorizontal, crossDissolve }

/// None can be made, so a controller is drawn without bars and its `navigationController` is nil.
open class UINavigationController: UIViewController {
  open var isNavigationBarHidden = false
  open var viewControllers: [UIViewController] { [] }

  private init() { super.init(nibName: nil, bundle: nil) }
  public required init?(coder: NSCoder) { nil }

  open func setNavigationBarHidden(_ hidden: Bool, animated: Bool) {}
  open func pushViewController(_ controller: UIViewController, animated: Bool) {}
  @discardableResult open func popViewController(animated: Bool) -> UIViewController? { nil }
}

/// None is ever performed.
@MainActor @preconcurrency open class UIStoryboardSegue: NSObject {
  public let identifier: String?
  public let source, destination: UIViewController

  public init(identifier: String?, source: UIViewController, destination: UIViewController) {
    (self.identifier, self.source, self.destination) = (identifier, source, destination)
  }
}

/// The parts of a controller that concern the screen around its view.
@MainActor @preconcurrency open class _ScreenResponder: UIResponder {
  open var navigationController: UINavigationController? { nil }
  open var presentedViewController: UIViewController? { nil }
  open var presentingViewController: UIViewController? { nil }
  open var preferredStatusBarStyle: UIStatusBarStyle { .default }
  open var prefersStatusBarHidden: Bool { false }
  open var supportedInterfaceOrientations: UIInterfaceOrientationMask { .all }
  open var shouldAutorotate: Bool { true }
  open var modalPresentationStyle = UIModalPresentationStyle.automatic
  open var modalTransitionStyle = UIModalTransitionStyle.coverVertical
  open var automaticallyAdjustsScrollViewInsets = true
  open var edgesForExtendedLayout = UIRectEdge.all
  open var hidesBottomBarWhenPushed = false

  open func setNeedsStatusBarAppearanceUpdate() {}
  open func prepare(for segue: UIStoryboardSegue, sender: Any?) {}
  open func performSegue(withIdentifier identifier: String, sender: Any?) {}
  open func present(_ controller: UIViewController, animated: Bool, completion: (() -> Void)? = nil)
  { completion?() }
  open func dismiss(animated: Bool, completion: (() -> Void)? = nil) { completion?() }
  open func didReceiveMemoryWarning() {}
}
