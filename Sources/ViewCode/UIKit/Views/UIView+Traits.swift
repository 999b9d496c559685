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
