/// What a view's look inherits, and what it has resolved of that.
struct LookState {
  var traits = UITraitCollection.ofScreen
  var tint, background: UIColor?
  /// The layer's colour, unless the layer has been given another since.
  var resolvedBackground: CGColor?
}

extension UIView {
  /// Works the traits out anew, and tells the view and those inside if they have changed.
  func refreshTraits() {
    let own =
      overrideUserInterfaceStyle == .unspecified
      ? [] : [UITraitCollection(userInterfaceStyle: overrideUserInterfaceStyle)]
    let overrides = (tree.controller?.overriddenTraits ?? []) + own
    let inherited = superview?.traitCollection ?? .ofScreen
    let (old, new) = (
      look.traits,
      overrides.isEmpty ? inherited : UITraitCollection(traitsFrom: [inherited] + overrides)
    )
    guard new != old else { return }
    look.traits = new
    if layer.backgroundColor === look.resolvedBackground {
      look.resolvedBackground = look.background?.resolvedColor(with: new).cgColor
      layer.backgroundColor = look.resolvedBackground
    }
    (self as? any UIContentSizeCategoryAdjusting)?.adjustFont()
    setNeedsDisplay()
    setNeedsLayout()
    setNeedsSolving()
    new.performAsCurrent {
      tree.controller?.traitCollectionDidChange(old)
      traitCollectionDidChange(old)
    }
    for subview in subviews { subview.refreshTraits() }
  }

  func announceTint() {
    inheritedTintDidChange()
    tintColorDidChange()
    for subview in subviews where subview.look.tint == nil { subview.announceTint() }
  }
}

@MainActor @preconcurrency public protocol UIContentSizeCategoryAdjusting: AnyObject {
  var adjustsFontForContentSizeCategory: Bool { get set }
}

extension UILabel: UIContentSizeCategoryAdjusting {}
extension UITextField: UIContentSizeCategoryAdjusting {}
extension UITextView: UIContentSizeCategoryAdjusting {}

extension UIContentSizeCategoryAdjusting {
  func adjustFont() {
    guard adjustsFontForContentSizeCategory else { return }
    switch self {
    case let view as UILabel: view.font.adjusted(to: view.traitCollection).map { view.font = $0 }
    case let view as UITextField:
      view.font?.adjusted(to: view.traitCollection).map { view.font = $0 }
    case let view as UITextView:
      view.font?.adjusted(to: view.traitCollection).map { view.font = $0 }
    default: break
    }
  }
}
