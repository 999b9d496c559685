import Hosting

/// A view's place among others.
struct ViewLinks {
  weak var superview: UIView?
  weak var window: UIWindow?
  /// The controller whose own view it is.
  weak var controller: UIViewController?
  var subviews: [UIView] = []
}

extension UIView {
  /// The view, and those around it from the nearest out.
  var lineage: some Sequence<UIView> { sequence(first: self) { $0.tree.superview } }

  /// Puts a view among the subviews. `place` is given them without it.
  func adopt(_ view: UIView, at place: ([UIView]) -> Int) {
    guard !isDescendant(of: view) else {
      return Host.report("a view cannot be added to itself or to one that it holds")
    }
    func insert() {
      let index = place(tree.subviews)
      if index == tree.subviews.count, index > 0 || place([view]) > 0 {
        layer.addSublayer(view.layer)
      } else {
        layer.insertSublayer(view.layer, below: index == 0 ? nil : tree.subviews[index].layer)
      }
      tree.subviews.insert(view, at: index)
    }
    guard view.superview !== self else {
      tree.subviews.removeAll { $0 === view }
      return insert()
    }
    view.move(to: self, insert)
    didAddSubview(view)
  }

  /// Exchanges a part that one of UIKit's own views lets an app provide.
  func replaceSubview(_ old: UIView?, with new: UIView?, at index: Int = .max) {
    if old !== new, old?.superview === self { old?.removeFromSuperview() }
    if let new { adopt(new) { min(index, $0.count) } }
    contentDidChange()
  }

  func fill(with content: UIView) {
    (content.frame, content.autoresizingMask) = (bounds, [.flexibleWidth, .flexibleHeight])
    adopt(content) { $0.count }
  }

  /// Leaves the superview, and lets `insert` put the view in another, with UIKit's calls around that.
  func move(to new: UIView?, _ insert: () -> Void) {
    let (window, tint) = (new as? UIWindow ?? new?.window, tintColor)
    let changesWindow = window !== tree.window
    if changesWindow { announce(movingTo: window) }
    willMove(toSuperview: new)
    if let old = tree.superview {
      old.willRemoveSubview(self)
      dropConstraintsToOutside()
      (old as? UIStackView)?.removeArrangedSubview(self)
      if let index = old.tree.subviews.lastIndex(where: { $0 === self }) {
        old.tree.subviews.remove(at: index)
      }
      layer.removeFromSuperlayer()
    }
    tree.superview = new
    insert()
    placementDidChange()
    refreshTraits()
    if tintColor != tint { announceTint() }
    if changesWindow { settle(in: window) }
    didMoveToSuperview()
  }

  private func announce(movingTo window: UIWindow?) {
    tree.controller?.beginAppearanceTransition(window != nil, animated: false)
    willMove(toWindow: window)
    for subview in subviews { subview.announce(movingTo: window) }
  }

  private func settle(in window: UIWindow?) {
    tree.window = window
    for subview in subviews { subview.settle(in: window) }
    didMoveToWindow()
    if window == nil {
      tree.controller?.endAppearanceTransition()
    } else if tree.controller != nil {
      setNeedsLayout()
    }
  }
}
