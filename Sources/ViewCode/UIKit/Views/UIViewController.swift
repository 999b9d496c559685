import Hosting

@MainActor @preconcurrency open class UIViewController: _ScreenResponder, UITraitEnvironment {
  open var title: String?
  open var preferredContentSize = CGSize.zero
  open var additionalSafeAreaInsets = UIEdgeInsets.zero {
    didSet { viewIfLoaded?.insetsDidChange() }
  }
  open var viewRespectsSystemMinimumLayoutMargins = true {
    didSet { viewIfLoaded?.insetsDidChange() }
  }
  open var overrideUserInterfaceStyle = UIUserInterfaceStyle.unspecified {
    didSet { viewIfLoaded?.refreshTraits() }
  }
  open private(set) var children: [UIViewController] = []
  open private(set) weak var parent: UIViewController?
  open private(set) var viewIfLoaded: UIView?
  private var traitsFromParent: UITraitCollection?
  private var hasAppeared = false
  /// Whether the view is on its way in or out. Nil while it is at rest.
  private var isAppearing: Bool?

  public let nibName: String?
  public let nibBundle: Bundle?
  open internal(set) var storyboard: UIStoryboard?
  /// What makes the view of a storyboard's controller.
  var loadStoredView: (() -> Void)?

  public init(nibName: String?, bundle: Bundle?) { (self.nibName, nibBundle) = (nibName, bundle) }

  public override convenience init() { self.init(nibName: nil, bundle: nil) }

  public required init?(coder: NSCoder) { (nibName, nibBundle) = (nil, nil) }

  open var isViewLoaded: Bool { viewIfLoaded != nil }
  open override var next: UIResponder? { viewIfLoaded?.superview }

  open var view: UIView! {
    get {
      loadViewIfNeeded()
      return viewIfLoaded
    }
    set {
      viewIfLoaded?.tree.controller = nil
      viewIfLoaded = newValue
      newValue?.tree.controller = self
      newValue?.refreshTraits()
    }
  }

  /// Without a nib's name, one that is named after the class is taken, with or without `Controller`.
  open func loadView() {
    let own = "\(type(of: self))"
    let usual = [own.replacing("Controller", with: ""), own].first {
      Resources.file(named: $0 + ".xib", in: nibBundle) != nil
    }
    loadStoredView.take()?()
    if !isViewLoaded, let name = nibName ?? usual {
      UINib(nibName: name, bundle: nibBundle).instantiate(withOwner: self)
    }
    guard !isViewLoaded else { return }
    view = UIView(frame: UIScreen.main.bounds)
    view.autoresizingMask = [.flexibleWidth, .flexibleHeight]
  }

  open func loadViewIfNeeded() {
    guard !isViewLoaded else { return }
    loadView()
    if !isViewLoaded { view = UIView() }
    traitCollection.performAsCurrent(viewDidLoad)
  }

  open func viewDidLoad() {}
  open func viewWillAppear(_ animated: Bool) {}
  open func viewIsAppearing(_ animated: Bool) {}
  open func viewDidAppear(_ animated: Bool) {}
  open func viewWillDisappear(_ animated: Bool) {}
  open func viewDidDisappear(_ animated: Bool) {}
  open func viewWillLayoutSubviews() {}
  open func viewDidLayoutSubviews() {}
  open func viewSafeAreaInsetsDidChange() {}
  open func viewLayoutMarginsDidChange() {}
  open func updateViewConstraints() { viewIfLoaded?.updateConstraints() }

  open func beginAppearanceTransition(_ isAppearing: Bool, animated: Bool) {
    guard isAppearing != self.isAppearing ?? hasAppeared else { return }
    self.isAppearing = isAppearing
    loadViewIfNeeded()
    if isAppearing { viewWillAppear(animated) } else { viewWillDisappear(animated) }
  }

  /// A view that enters a window has appeared once it has been laid out there.
  open func endAppearanceTransition() {
    guard let isAppearing = isAppearing.take() else { return }
    hasAppeared = isAppearing
    if isAppearing { viewDidAppear(false) } else { viewDidDisappear(false) }
  }

  func willLayOut() {
    if isAppearing == true { viewIsAppearing(false) }
    viewWillLayoutSubviews()
  }

  open var systemMinimumLayoutMargins: NSDirectionalEdgeInsets {
    let side: CGFloat = viewIfLoaded?.bounds.width ?? 0 >= 414 ? 20 : 16
    return NSDirectionalEdgeInsets(top: 0, leading: side, bottom: 0, trailing: side)
  }

  open func addChild(_ child: UIViewController) {
    guard !sequence(first: self, next: \.parent).contains(child) else {
      return Host.report("a controller cannot be its own child")
    }
    child.removeFromParent()
    child.willMove(toParent: self)
    children.append(child)
    child.parent = self
  }

  open func removeFromParent() {
    guard let old = parent else { return }
    old.children.removeAll { $0 === self }
    parent = nil
    didMove(toParent: nil)
  }

  open func willMove(toParent parent: UIViewController?) {}
  open func didMove(toParent parent: UIViewController?) {}

  open var traitCollection: UITraitCollection {
    UITraitCollection(
      traitsFrom: [viewIfLoaded?.superview?.traitCollection ?? parent?.traitCollection ?? .ofScreen]
        + overriddenTraits)
  }

  open func traitCollectionDidChange(_ previousTraitCollection: UITraitCollection?) {}
  open func overrideTraitCollection(forChild child: UIViewController) -> UITraitCollection? {
    child.traitsFromParent
  }

  open func setOverrideTraitCollection(
    _ collection: UITraitCollection?, forChild child: UIViewController
  ) {
    child.traitsFromParent = collection
    child.viewIfLoaded?.refreshTraits()
  }

  open var topLayoutGuide: any UILayoutSupport { BarGuide.of(view, atTop: true) }
  open var bottomLayoutGuide: any UILayoutSupport { BarGuide.of(view, atTop: false) }

  var overriddenTraits: [UITraitCollection] {
    [
      parent?.overrideTraitCollection(forChild: self),
      UITraitCollection(userInterfaceStyle: overrideUserInterfaceStyle),
    ].compactMap { $0 }
  }
}
