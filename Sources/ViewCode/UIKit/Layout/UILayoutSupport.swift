@MainActor @preconcurrency public protocol UILayoutSupport: NSObjectProtocol {
  var length: CGFloat { get }
  var topAnchor: NSLayoutYAxisAnchor { get }
  var bottomAnchor: NSLayoutYAxisAnchor { get }
  var heightAnchor: NSLayoutDimension { get }
}

/// The room above or below the safe area, as controllers had it before iOS 11.
final class BarGuide: UILayoutGuide, UILayoutSupport {
  var length: CGFloat {
    (identifier == "top" ? owningView?.safeAreaInsets.top : owningView?.safeAreaInsets.bottom) ?? 0
  }

  static func of(_ view: UIView, atTop: Bool) -> BarGuide {
    let name = atTop ? "top" : "bottom"
    if let known = view.layoutGuides.lazy.compactMap({ $0 as? BarGuide }).first(where: {
      $0.identifier == name
    }) {
      return known
    }
    let (guide, safe) = (BarGuide(), view.safeAreaLayoutGuide)
    guide.identifier = name
    view.addLayoutGuide(guide)
    guide.topAnchor.constraint(equalTo: atTop ? view.topAnchor : safe.bottomAnchor).isActive = true
    guide.bottomAnchor.constraint(equalTo: atTop ? safe.topAnchor : view.bottomAnchor).isActive =
      true
    return guide
  }
}
