import UIKit

/// Shows a view in a window for the time of one picture, with some traits and a safe area.
@MainActor struct Stage {
  var size: CGSize?
  var safeArea = UIEdgeInsets.zero
  var traits = UITraitCollection()

  /// A view stays in the tree that it is in, so that its constraints hold.
  func show<Result>(
    _ view: UIView, of controller: UIViewController? = nil, _ body: () throws -> Result
  ) rethrows -> Result {
    let top = view.outermost
    let (frame, mask, isFramed) = (
      top.frame, top.autoresizingMask, top.translatesAutoresizingMaskIntoConstraints
    )
    guard top.window == nil, !(top is UIWindow) else {
      top.layoutIfNeeded()
      return try body()
    }
    let (window, host, child) = (
      UIWindow(), UIViewController(),
      top === view ? controller ?? UIViewController() : UIViewController()
    )
    (window.statedSafeArea, window.rootViewController, window.isHidden) = (safeArea, host, false)
    if child !== controller { child.view.frame = window.bounds }
    host.addChild(child)
    host.setOverrideTraitCollection(traits, forChild: child)
    host.view.addSubview(child.view)
    if child !== controller { child.view.addSubview(top) }
    child.didMove(toParent: host)
    let room = top === view ? size ?? fittingSize(of: view) : top.bounds.size
    top.translatesAutoresizingMaskIntoConstraints = true
    if room != top.bounds.size { top.frame.size = room }
    if controller != nil, top === view { top.frame.origin = .zero }
    (top.autoresizingMask, window.frame.size) = ([], room)
    window.layoutIfNeeded()
    defer {
      top.removeFromSuperview()
      child.removeFromParent()
      (top.autoresizingMask, top.translatesAutoresizingMaskIntoConstraints) = (mask, isFramed)
      if size != nil { top.frame = frame }
    }
    return try body()
  }

  /// A view without a size takes the one that its constraints or its content ask for.
  private func fittingSize(of view: UIView) -> CGSize {
    let own = view.bounds.size
    let isCell = view is UITableViewCell && own.height == 44
    guard view.bounds.isEmpty || isCell || !view.translatesAutoresizingMaskIntoConstraints else {
      return own
    }
    let keepsWidth = own.width > 0 && view.translatesAutoresizingMaskIntoConstraints
    let fitted = view.systemLayoutSizeFitting(
      CGSize(width: own.width, height: 0),
      withHorizontalFittingPriority: keepsWidth ? .required : .fittingSizeLevel,
      verticalFittingPriority: .fittingSizeLevel)
    return fitted.width > 0 && fitted.height > 0 ? fitted : view.sizeThatFits(own)
  }
}

extension UIView {
  fileprivate var outermost: UIView { superview?.outermost ?? self }
}
