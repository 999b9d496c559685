import ViewLayout
import ViewTree

extension UIView {
  var additionalSafeArea: EdgeInsets {
    tree.controller?.additionalSafeAreaInsets.value ?? EdgeInsets()
  }

  /// The margins without the safe area and the superview's.
  var ownMargins: EdgeInsets {
    let direction =
      autoLayout.hasDirectionalMargins ? effectiveUserInterfaceLayoutDirection : .leftToRight
    let stated = autoLayout.margins?.mirrored(for: direction).value
    guard let controller = tree.controller, controller.viewRespectsSystemMinimumLayoutMargins else {
      return stated ?? EdgeInsets(all: 8)
    }
    let least = EdgeInsets(x: controller.systemMinimumLayoutMargins.leading, y: 0)
    return stated?.combined(with: least, by: max) ?? least
  }

  var effectiveMargins: EdgeInsets {
    let own = ownMargins.combined(
      with: insetsLayoutMarginsFromSafeArea ? safeAreaInsets.value : EdgeInsets(), by: +)
    guard preservesSuperviewLayoutMargins, let superview else { return own }
    return own.combined(with: overlap(with: superview.layoutMargins, of: superview), by: max)
  }

  func overlap(with insets: UIEdgeInsets, of outer: UIView) -> EdgeInsets {
    guard insets != .zero else { return EdgeInsets() }
    return insets.value.overlapped(
      by: untransformedFrame.offset(by: -outer.bounds.origin.value), in: outer.bounds.size.value)
  }

  func setMargins(_ margins: UIEdgeInsets, isDirectional: Bool) {
    guard margins != autoLayout.margins || isDirectional != autoLayout.hasDirectionalMargins else {
      return
    }
    (autoLayout.margins, autoLayout.hasDirectionalMargins) = (margins, isDirectional)
    insetsDidChange()
  }

  func insetsDidChange() {
    setNeedsLayout()
    setNeedsSolving()
  }

  /// Tells the view and its controller of insets that differ from those of its last layout.
  func noteInsets() {
    let (safeArea, margins) = (safeAreaInsets, layoutMargins)
    let safeAreaChanged = safeArea != autoLayout.knownSafeArea
    let marginsChanged = margins != autoLayout.knownMargins ?? UIEdgeInsets(EdgeInsets(all: 8))
    guard safeAreaChanged || marginsChanged else { return }
    (autoLayout.knownSafeArea, autoLayout.knownMargins) = (safeArea, margins)
    // The solver works out the insets of the views that it places.
    if translatesAutoresizingMaskIntoConstraints { setNeedsSolving() }
    for subview in subviews { subview.setNeedsLayout() }
    if safeAreaChanged {
      safeAreaInsetsDidChange()
      tree.controller?.viewSafeAreaInsetsDidChange()
    }
    if marginsChanged {
      layoutMarginsDidChange()
      tree.controller?.viewLayoutMarginsDidChange()
    }
  }

  /// The middle of the margins, and 672 points wide at most at the default size of text.
  func readableGuide() -> UILayoutGuide {
    let name = "UIViewReadableContentGuide"
    if let known = layoutGuides.first(where: { $0.identifier == name }) { return known }
    let (guide, margins) = (UILayoutGuide(), layoutMarginsGuide)
    guide.identifier = name
    addLayoutGuide(guide)
    let width = guide.widthAnchor.constraint(equalTo: margins.widthAnchor)
    width.priority = .required - 1
    NSLayoutConstraint.activate([
      width,
      guide.widthAnchor.constraint(
        lessThanOrEqualToConstant: Optional(traitCollection).contentSize.readableWidth),
      guide.centerXAnchor.constraint(equalTo: margins.centerXAnchor),
      guide.topAnchor.constraint(equalTo: margins.topAnchor),
      guide.bottomAnchor.constraint(equalTo: margins.bottomAnchor),
    ])
    return guide
  }

  /// One of the guides that UIKit makes itself.
  func guide(_ kind: UILayoutGuide.Kind) -> UILayoutGuide {
    if let known = autoLayout.guides.first(where: { $0.kind == kind }) { return known }
    let guide = UILayoutGuide()
    guide.kind = kind
    addLayoutGuide(guide)
    return guide
  }
}
