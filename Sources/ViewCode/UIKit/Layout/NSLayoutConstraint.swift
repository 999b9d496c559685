import Hosting

@MainActor @preconcurrency open class NSLayoutConstraint: NSObject {
  public enum Axis: Int, Sendable { case horizontal, vertical }

  public enum Relation: Int, Sendable {
    case lessThanOrEqual = -1
    case equal, greaterThanOrEqual
  }

  public enum Attribute: Int, Sendable {
    case notAnAttribute, left, right, top, bottom, leading, trailing, width, height, centerX,
      centerY, lastBaseline, firstBaseline
    case leftMargin, rightMargin, topMargin, bottomMargin, leadingMargin, trailingMargin,
      centerXWithinMargins, centerYWithinMargins
  }

  open private(set) weak var firstItem: AnyObject?
  open private(set) weak var secondItem: AnyObject?
  public let firstAttribute, secondAttribute: Attribute
  public let relation: Relation
  public let multiplier: CGFloat
  open var constant: CGFloat { didSet { if constant != oldValue { holder?.setNeedsSolving() } } }
  open var priority = UILayoutPriority.required {
    didSet { if priority != oldValue { holder?.setNeedsSolving() } }
  }
  open var identifier: String?
  /// The view that holds it while it is active.
  private(set) weak var holder: UIView?

  public init(
    item: Any, attribute: Attribute, relatedBy relation: Relation, toItem other: Any?,
    attribute otherAttribute: Attribute,
    multiplier: CGFloat, constant: CGFloat
  ) {
    (firstItem, secondItem) = (
      item as? NSObject, otherAttribute == .notAnAttribute ? nil : other as? NSObject
    )
    (firstAttribute, secondAttribute) = (attribute, other == nil ? .notAnAttribute : otherAttribute)
    (self.relation, self.multiplier, self.constant) = (relation, multiplier, constant)
  }

  public override convenience init() {
    self.init(
      item: NSNull(), attribute: .notAnAttribute, relatedBy: .equal, toItem: nil,
      attribute: .notAnAttribute, multiplier: 1, constant: 0)
  }

  open class func activate(_ constraints: [NSLayoutConstraint]) {
    for constraint in constraints { constraint.isActive = true }
  }
  open class func deactivate(_ constraints: [NSLayoutConstraint]) {
    for constraint in constraints.reversed() { constraint.isActive = false }
  }

  /// An active constraint is held by the nearest view that holds both of its items.
  open var isActive: Bool {
    get { holder != nil }
    set {
      guard newValue != isActive else { return }
      guard newValue else { return uninstall() }
      let views = views
      install(
        on: views.first?.lineage.first { outer in views.allSatisfy { $0.isDescendant(of: outer) } })
    }
  }

  /// Its views, and the owners of its guides.
  var views: [UIView] {
    [firstItem, secondItem].compactMap { $0 as? UIView ?? ($0 as? UILayoutGuide)?.owningView }
  }

  /// UIKit would end the program where this reports.
  func install(on view: UIView?) {
    let views = views
    guard let view, views.count == (secondAttribute == .notAnAttribute ? 1 : 2),
      views.allSatisfy({ $0.isDescendant(of: view) })
    else {
      return Host.report(
        "\(summary) stays inactive, because its items have no common ancestor; add the views first")
    }
    uninstall()
    holder = view
    view.autoLayout.constraints.append(self)
    view.setNeedsSolving()
  }

  private func uninstall() {
    guard let view = holder,
      let index = view.autoLayout.constraints.lastIndex(where: { $0 === self })
    else { return }
    view.autoLayout.constraints.remove(at: index)
    holder = nil
    view.setNeedsSolving()
  }

  /// What messages call it.
  var summary: String {
    func name(_ item: AnyObject?, _ attribute: Attribute) -> String {
      "\((item as? UIView)?.summary ?? (item as? UILayoutGuide).map { "\($0.owningView?.summary ?? "a").\($0.kind) guide" } ?? "nothing").\(attribute)"
    }
    let other =
      secondAttribute == .notAnAttribute
      ? "" : (multiplier == 1 ? "" : "\(multiplier) * ") + name(secondItem, secondAttribute) + " + "
    let sign = ["<=", "==", ">="][relation.rawValue + 1]
    return
      "\(identifier.map { "\($0): " } ?? "")\(name(firstItem, firstAttribute)) \(sign) \(other)\(constant)"
  }
}

extension UIView {
  /// What messages call it.
  var summary: String { "\(type(of: self))" + (accessibilityIdentifier.map { " '\($0)'" } ?? "") }
}
