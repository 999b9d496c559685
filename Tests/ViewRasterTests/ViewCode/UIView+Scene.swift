import UIKit
import ViewRaster

/// Builds a scene's tree through UIKit's own calls, as an app would have written it.
@MainActor struct LiveTree {
  private(set) var views: [String: UIView] = [:]
  private(set) var root = UIView()
  /// The controller gives the root its safe area.
  private let controller = UIViewController()

  init(_ scene: Scene) {
    var constraints: [Constraint] = []
    root = build(scene.root, constraints: &constraints)
    if let size = scene.size, !scene.root.hasGeometry { root.frame.size = CGSize(size) }
    root.translatesAutoresizingMaskIntoConstraints = true
    NSLayoutConstraint.activate(constraints.map(live))
    controller.viewRespectsSystemMinimumLayoutMargins = false
    controller.view = root
    controller.additionalSafeAreaInsets = UIEdgeInsets(sides: scene.safeAreaInsets)
  }

  private mutating func build(_ value: View, constraints: inout [Constraint]) -> UIView {
    let layout = value.layout ?? Layout()
    let view =
      layout.stack.map(Self.live)
      ?? CustomView().with { $0.size = layout.intrinsicContentSize.map(CGSize.init) ?? $0.size }
    value.id.map { views[$0] = view }
    (view.accessibilityIdentifier, view.translatesAutoresizingMaskIntoConstraints) = (
      value.id, value.hasGeometry
    )
    (view.anchorPoint, view.bounds, view.center) = (
      CGPoint(value.anchorPoint), CGRect(value.bounds), CGPoint(value.center)
    )
    (view.transform, view.alpha, view.isHidden) = (
      CGAffineTransform(value.transform.affine), value.alpha, value.isHidden
    )
    (view.isUserInteractionEnabled, view.clipsToBounds) = (
      value.isUserInteractionEnabled, value.clipsToBounds
    )
    view.backgroundColor = UIColor(cgColor: CGColor(value.backgroundColor))
    (view.layer.cornerRadius, view.layer.borderWidth) = (value.cornerRadius, value.borderWidth)
    view.autoresizingMask = UIView.AutoresizingMask(
      rawValue: UInt(layout.autoresizingMask.rawValue))
    if let margins = layout.layoutMargins { view.layoutMargins = UIEdgeInsets(sides: margins) }
    (view as? UIStackView)?.isLayoutMarginsRelativeArrangement = layout.layoutMargins != nil
    let (hugging, resistance) = (
      layout.contentHuggingPriority, layout.contentCompressionResistancePriority
    )
    for (axis, side) in [
      (NSLayoutConstraint.Axis.horizontal, \Layout.Priorities.horizontal), (.vertical, \.vertical),
    ] {
      view.setContentHuggingPriority(UILayoutPriority(Float(hugging[keyPath: side])), for: axis)
      view.setContentCompressionResistancePriority(
        UILayoutPriority(Float(resistance[keyPath: side])), for: axis)
    }
    constraints += layout.constraints
    for subview in value.subviews {
      ((view as? UIStackView)?.addArrangedSubview ?? view.addSubview)(
        build(subview, constraints: &constraints))
    }
    return view
  }

  private static func live(_ stack: Stack) -> UIView {
    let alignments: [Stack.Alignment: UIStackView.Alignment] = [
      .top: .top, .bottom: .bottom, .leading: .leading, .center: .center, .trailing: .trailing,
      .firstBaseline: .firstBaseline, .lastBaseline: .lastBaseline,
    ]
    let distributions: [Stack.Distribution: UIStackView.Distribution] = [
      .fillEqually: .fillEqually, .fillProportionally: .fillProportionally,
      .equalSpacing: .equalSpacing, .equalCentering: .equalCentering,
    ]
    return UIStackView().with {
      ($0.axis, $0.spacing) = (stack.axis == .vertical ? .vertical : .horizontal, stack.spacing)
      ($0.alignment, $0.distribution) = (
        alignments[stack.alignment] ?? .fill, distributions[stack.distribution] ?? .fill
      )
    }
  }

  private func live(_ constraint: Constraint) -> NSLayoutConstraint {
    func item(_ anchor: Constraint.Anchor) -> Any {
      let view = views[anchor.view] ?? root
      return anchor.guide == .safeArea
        ? view.safeAreaLayoutGuide : anchor.guide == .margins ? view.layoutMarginsGuide : view
    }
    func attribute(_ anchor: Constraint.Anchor?) -> NSLayoutConstraint.Attribute {
      (1...12).compactMap(NSLayoutConstraint.Attribute.init).first {
        "\($0)" == anchor?.attribute.rawValue
      } ?? .notAnAttribute
    }
    return NSLayoutConstraint(
      item: item(constraint.first), attribute: attribute(constraint.first),
      relatedBy: constraint.relation == .equal
        ? .equal : constraint.relation == .lessThanOrEqual ? .lessThanOrEqual : .greaterThanOrEqual,
      toItem: constraint.second.map(item), attribute: attribute(constraint.second),
      multiplier: constraint.multiplier,
      constant: constraint.constant
    ).with { $0.priority = UILayoutPriority(Float(constraint.priority)) }
  }
}

extension UIEdgeInsets {
  fileprivate init(sides: EdgeInsets) {
    self.init(top: sides.top, left: sides.left, bottom: sides.bottom, right: sides.right)
  }
}
