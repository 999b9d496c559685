import Hosting
import Importing
import ViewTree

/// What `init(coder:)` is given for an object of a nib.
final class NibCoder: NSCoder {
  var decode: @MainActor (UIView) -> Void = { _ in }
}

/// Makes the objects of a nib in UIKit's order: all are decoded, then connected, given their runtime
/// attributes, and woken.
@MainActor final class NibLoader {
  private let owner: NSObject?
  private var objects: [String?: NSObject] = [:]
  /// The views, by the names that constraints have for them.
  private var named: [String: UIView] = [:]
  private var made: [(saved: NibObject, live: NSObject)] = []

  private static let classes: [String: UIView.Type] = [
    "view": UIView.self, "tableViewCellContentView": UIView.self,
    "collectionViewCellContentView": UIView.self, "containerView": UIView.self,
    "label": UILabel.self, "imageView": UIImageView.self, "stackView": UIStackView.self,
    "scrollView": UIScrollView.self,
    "visualEffectView": UIVisualEffectView.self, "button": UIButton.self, "switch": UISwitch.self,
    "slider": UISlider.self,
    "progressView": UIProgressView.self, "segmentedControl": UISegmentedControl.self,
    "pageControl": UIPageControl.self,
    "activityIndicatorView": UIActivityIndicatorView.self, "textField": UITextField.self,
    "textView": UITextView.self,
    "tableViewCell": UITableViewCell.self, "collectionViewCell": UICollectionViewCell.self,
    "collectionReusableView": UICollectionReusableView.self, "tableView": UITableView.self,
  ]
  private static let recognizers: [String: () -> UIGestureRecognizer] = [
    "tapGestureRecognizer": { UITapGestureRecognizer() },
    "panGestureRecognizer": { UIPanGestureRecognizer() },
    "pinchGestureRecognizer": { UIPinchGestureRecognizer() },
    "pongPressGestureRecognizer": { UILongPressGestureRecognizer() },
    "swipeGestureRecognizer": { UISwipeGestureRecognizer() },
    "rotationGestureRecognizer": { UIRotationGestureRecognizer() },
  ]

  init(owner: NSObject?) { self.owner = owner }

  static func controller(_ saved: NibObject) -> UIViewController? {
    customClass(of: saved, or: UIViewController.self).init(coder: NibCoder())
  }

  /// Gives the top objects. A storyboard's controller is the owner.
  func load(_ top: [NibObject]) -> [Any] {
    let results = top.compactMap { saved -> NSObject? in
      guard saved.isController || saved["placeholderIdentifier"] == "IBFilesOwner" else {
        return Self.recognizers[saved.kind].map { keep($0(), for: saved) }
          ?? (saved.savedFrame == nil ? nil : view(for: saved))
      }
      if let content = saved.child("view") {
        (owner as? UIViewController)?.view = view(for: content)
      }
      if let owner { keep(owner, for: saved) }
      return nil
    }
    for (saved, live) in made { connect(live, as: saved) }
    for (saved, live) in made {
      for attribute in saved.list("userDefinedRuntimeAttributes") {
        live.take(attribute: attribute)
      }
    }
    for (_, live) in made where live !== owner { (live as? UIResponder)?.awakeFromNib() }
    return results
  }

  @discardableResult private func keep(_ live: NSObject, for saved: NibObject) -> NSObject {
    objects[saved.id] = live
    made.append((saved, live))
    return live
  }

  private static func customClass<Base: AnyObject>(of saved: NibObject, or usual: Base.Type)
    -> Base.Type
  {
    guard let name = saved["customClass"] else { return usual }
    let modules = [saved["customModule"], "UIKit"].compactMap { $0 } + Host.settings.modules
    if let found = modules.lazy.compactMap({ NSClassFromString("\($0).\(name)") as? Base.Type })
      .first
    {
      return found
    }
    Host.report(
      "the nib's class \(name.quoted) is in none of the translated modules, so a \(usual) takes its place"
    )
    return usual
  }

  private func view(for saved: NibObject, isPlaced: Bool = true) -> UIView {
    let coder = NibCoder()
    coder.decode = { self.decode($0, from: saved, isPlaced: isPlaced) }
    let view =
      Self.customClass(of: saved, or: Self.classes[saved.kind] ?? UIView.self).init(coder: coder)
      ?? UIView()
    if Self.classes[saved.kind] == nil { view.refuseCapture(as: saved.kind) }
    return view
  }

  private func decode(_ view: UIView, from saved: NibObject, isPlaced: Bool) {
    let shell = saved.shell(isPlaced: isPlaced)
    named[shell.id ?? ""] = view
    view.take(shell, of: saved)
    view.takeContent(of: saved, shell: shell)
    if let content = saved.child("contentView"), let own = view.builtInContentView {
      decode(own, from: content, isPlaced: false)
      view.fill(with: own)
    }
    let stack = view as? UIStackView
    for inner in saved.list("subviews") {
      let subview = self.view(for: inner, isPlaced: stack == nil)
      if (view.superview as? UITableViewCell)?.adoptStandard(subview, id: inner.id) != true {
        view.adopt(subview) { $0.count }
      }
      stack?.addArrangedSubview(subview)
    }
    for (id, value) in saved.constraints + (shell.layout?.constraints ?? []).map({ (nil, $0) }) {
      let constraint = live(value)
      if id != nil { objects[id] = constraint }
      // What keeps an ambiguous view at its frame names a superview that it does not have yet.
      if id != nil || value.second == nil {
        constraint.install(on: view)
      } else {
        pending.append(constraint)
      }
    }
    NSLayoutConstraint.activate(
      pending.filter { $0.views.allSatisfy { $0.isDescendant(of: view) } })
    pending.removeAll(where: \.isActive)
    keep(view, for: saved)
  }

  private var pending: [NSLayoutConstraint] = []

  private func live(_ value: Constraint) -> NSLayoutConstraint {
    func item(_ anchor: Constraint.Anchor) -> Any? {
      guard let view = named[anchor.view] else { return nil }
      switch anchor.guide {
      case .safeArea: return view.safeAreaLayoutGuide
      case .margins: return view.layoutMarginsGuide
      case .content: return view.guide(.content)
      case nil: return (view as? UIScrollView)?.frameLayoutGuide ?? view
      }
    }
    func attribute(_ anchor: Constraint.Anchor?) -> NSLayoutConstraint.Attribute {
      LayoutProblem.attributes.firstIndex(of: anchor?.attribute).flatMap(
        NSLayoutConstraint.Attribute.init) ?? .notAnAttribute
    }
    let constraint = NSLayoutConstraint(
      item: item(value.first) ?? NSNull(), attribute: attribute(value.first),
      relatedBy: value.relation == .equal
        ? .equal : value.relation == .lessThanOrEqual ? .lessThanOrEqual : .greaterThanOrEqual,
      toItem: value.second.flatMap(item), attribute: attribute(value.second),
      multiplier: value.multiplier, constant: value.constant)
    constraint.priority = UILayoutPriority(Float(value.priority))
    return constraint
  }

  private func connect(_ live: NSObject, as saved: NibObject) {
    let connections = saved.list("connections")
    for connection in connections {
      guard let other = objects[connection["destination"]] else { continue }
      if connection.kind == "outlet", let key = connection["property"] {
        connect(outlet: key, of: live, to: other)
      }
      if connection.kind == "action", let selector = connection["selector"] {
        (live as? UIControl)?.addTarget(
          other, action: Selector(selector),
          for: Self.events[connection["eventType"]] ?? .primaryActionTriggered)
      }
    }
    let collections = Dictionary(grouping: connections.filter { $0.kind == "outletCollection" }) {
      $0["property"] ?? ""
    }
    for (key, members) in collections {
      live.setValue(members.compactMap { objects[$0["destination"]] }, forKey: key)
    }
  }

  /// Nothing calls the delegates of controls and gestures, so those need no outlet.
  private func connect(outlet key: String, of live: NSObject, to other: NSObject) {
    guard
      !["delegate", "dataSource"].contains(key)
        || (try? MemberTable.access(key, of: live, with: []) as Any) != nil
    else { return }
    if key == "view", let controller = live as? UIViewController {
      return controller.view = other as? UIView
    }
    live.setValue(other, forKey: key)
    if let view = other as? UIView, view.accessibilityIdentifier == nil { view.layer.name = key }
  }

  private static let events: [String?: UIControl.Event] = [
    "touchUpInside": .touchUpInside, "touchDown": .touchDown, "touchUpOutside": .touchUpOutside,
    "touchCancel": .touchCancel,
    "valueChanged": .valueChanged, "editingChanged": .editingChanged,
    "editingDidBegin": .editingDidBegin,
    "editingDidEnd": .editingDidEnd, "editingDidEndOnExit": .editingDidEndOnExit,
  ]
}

extension NSObject {
  @MainActor fileprivate func take(attribute saved: NibObject) {
    let box = saved.child("value")
    let value: Any? =
      switch saved["type"] {
      case "boolean": saved["value"] == "YES"
      case "number": saved.number("value")
      case "color": saved.color("value").map(UIColor.init(following:))
      case "image": saved["value"].flatMap(UIImage.init(named:))
      case "size": box.map { CGSize($0.size) }
      case "point": CGPoint(x: box?.number("x") ?? 0, y: box?.number("y") ?? 0)
      case "rect":
        CGRect(
          origin: CGPoint(x: box?.number("x") ?? 0, y: box?.number("y") ?? 0),
          size: CGSize(box?.size ?? .zero))
      default: saved["value"]
      }
    setValue(value, forKeyPath: saved["keyPath"] ?? "")
  }
}
