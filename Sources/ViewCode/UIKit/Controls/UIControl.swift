open class UIControl: UIView {
  public struct Event: OptionSet, Hashable, Sendable {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let touchDown = Self(rawValue: 1), touchDownRepeat = Self(rawValue: 2),
      touchDragInside = Self(rawValue: 4)
    public static let touchDragOutside = Self(rawValue: 8), touchDragEnter = Self(rawValue: 16),
      touchDragExit = Self(rawValue: 32)
    public static let touchUpInside = Self(rawValue: 64), touchUpOutside = Self(rawValue: 128),
      touchCancel = Self(rawValue: 256)
    public static let valueChanged = Self(rawValue: 1 << 12),
      primaryActionTriggered = Self(rawValue: 1 << 13)
    public static let editingDidBegin = Self(rawValue: 1 << 16),
      editingChanged = Self(rawValue: 1 << 17)
    public static let editingDidEnd = Self(rawValue: 1 << 18),
      editingDidEndOnExit = Self(rawValue: 1 << 19)
    public static let allTouchEvents = Self(rawValue: 0xFFF),
      allEditingEvents = Self(rawValue: 0xF_0000), allEvents = Self(rawValue: 0xFFFF_FFFF)
  }

  public struct State: OptionSet, Hashable, Sendable {
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let normal: Self = []
    public static let highlighted = Self(rawValue: 1), disabled = Self(rawValue: 2),
      selected = Self(rawValue: 4), focused = Self(rawValue: 8)
  }

  public enum ContentHorizontalAlignment: Int, Sendable {
    case center, left, right, fill, leading, trailing
  }
  public enum ContentVerticalAlignment: Int, Sendable { case center, top, bottom, fill }

  private struct Target {
    weak var object: AnyObject?
    var selector: Selector?
    var action: UIAction?
    var events: Event
  }

  open var isEnabled = true { didSet { stateDidChange() } }
  open var isSelected = false { didSet { stateDidChange() } }
  open var isHighlighted = false { didSet { stateDidChange() } }
  open var contentHorizontalAlignment = ContentHorizontalAlignment.center {
    didSet { setNeedsLayout() }
  }
  open var contentVerticalAlignment = ContentVerticalAlignment.center {
    didSet { setNeedsLayout() }
  }
  private var targets: [Target] = []

  open var state: State {
    [isHighlighted ? .highlighted : [], isEnabled ? [] : .disabled, isSelected ? .selected : []]
  }
  open var allTargets: Set<AnyHashable> { Set(targets.compactMap { $0.object as? NSObject }) }
  open var allControlEvents: Event { Event(targets.map(\.events)) }

  open var effectiveContentHorizontalAlignment: ContentHorizontalAlignment {
    guard contentHorizontalAlignment == .leading || contentHorizontalAlignment == .trailing else {
      return contentHorizontalAlignment
    }
    return (contentHorizontalAlignment == .leading)
      == (effectiveUserInterfaceLayoutDirection == .leftToRight) ? .left : .right
  }

  open func addTarget(_ target: Any?, action: Selector, for events: Event) {
    removeTarget(target, action: action, for: events)
    targets.append(Target(object: target.map { $0 as AnyObject }, selector: action, events: events))
  }

  open func removeTarget(_ target: Any?, action: Selector?, for events: Event) {
    let object = target.map { $0 as AnyObject }
    remove(events) {
      $0.selector != nil && (object == nil || $0.object === object)
        && (action == nil || $0.selector == action)
    }
  }

  open func addAction(_ action: UIAction, for events: Event) {
    targets.append(Target(action: action, events: events))
  }
  open func removeAction(_ action: UIAction, for events: Event) {
    remove(events) { $0.action === action }
  }

  open func actions(forTarget target: Any?, forControlEvent event: Event) -> [String]? {
    let found = targets.filter {
      $0.object === target.map { $0 as AnyObject } && $0.events.contains(event)
    }.compactMap(\.selector?.description)
    return found.isEmpty ? nil : found
  }

  open func sendActions(for events: Event) {
    let all =
      events.isDisjoint(with: self is UIButton ? .touchUpInside : .valueChanged)
      ? events : events.union(.primaryActionTriggered)
    for target in targets where !target.events.isDisjoint(with: all) {
      target.action?.perform(from: self)
      if let selector = target.selector { sendAction(selector, to: target.object, for: nil) }
    }
  }

  /// Without a target, the first responder from here up that has the method takes it.
  open func sendAction(_ action: Selector, to target: Any?, for event: UIEvent?) {
    guard
      let receiver = target
        ?? sequence(first: self as UIResponder, next: \.next).first(where: {
          $0.responds(to: action)
        })
    else { return }
    MemberTable.perform(action, on: receiver, with: self, event)
  }

  // No finger arrives, so these are never called.
  open var isTracking: Bool { false }
  open var isTouchInside: Bool { false }
  open func beginTracking(_ touch: UITouch, with event: UIEvent?) -> Bool { true }
  open func continueTracking(_ touch: UITouch, with event: UIEvent?) -> Bool { true }
  open func endTracking(_ touch: UITouch?, with event: UIEvent?) {}
  open func cancelTracking(with event: UIEvent?) {}

  func stateDidChange() { contentDidChange() }

  private func remove(_ events: Event, where matches: (Target) -> Bool) {
    for index in targets.indices where matches(targets[index]) {
      targets[index].events.subtract(events)
    }
    targets.removeAll { $0.events.isEmpty }
  }
}
