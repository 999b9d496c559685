@MainActor @preconcurrency open class UIEvent: NSObject {
  open var allTouches: Set<UITouch>? { nil }
  open func coalescedTouches(for touch: UITouch) -> [UITouch]? { nil }
}

@MainActor @preconcurrency open class UITouch: NSObject {
  open var view: UIView? { nil }
  open var tapCount: Int { 0 }
  open var force: CGFloat { 0 }
  open func location(in view: UIView?) -> CGPoint { .zero }
  open func previousLocation(in view: UIView?) -> CGPoint { .zero }
}

/// How a scroll view answers a finger.
struct ScrollTouchSettings {
  var isScrollEnabled = true, isPagingEnabled = false, bounces = true, bouncesZoom = true
  var showsVerticalScrollIndicator = true, showsHorizontalScrollIndicator = true,
    scrollsToTop = true, delaysContentTouches = true
  var scrollIndicatorInsets = UIEdgeInsets.zero
  var keyboardDismissMode = UIScrollView.KeyboardDismissMode.none
}

extension UIView {
  @discardableResult public func endEditing(_ force: Bool) -> Bool { true }
}

extension UIScrollView {
  public enum KeyboardDismissMode: Sendable { case none, onDrag, interactive }

  public var isDragging: Bool { false }
  public var isTracking: Bool { false }
  public var isDecelerating: Bool { false }
  public var panGestureRecognizer: UIPanGestureRecognizer { UIPanGestureRecognizer() }
  public func flashScrollIndicators() {}

  public var scrollsToTop: Bool {
    get { touchSettings.scrollsToTop }
    set { touchSettings.scrollsToTop = newValue }
  }
  public var delaysContentTouches: Bool {
    get { touchSettings.delaysContentTouches }
    set { touchSettings.delaysContentTouches = newValue }
  }
  public var scrollIndicatorInsets: UIEdgeInsets {
    get { touchSettings.scrollIndicatorInsets }
    set { touchSettings.scrollIndicatorInsets = newValue }
  }
  public var keyboardDismissMode: KeyboardDismissMode {
    get { touchSettings.keyboardDismissMode }
    set { touchSettings.keyboardDismissMode = newValue }
  }
  public var isScrollEnabled: Bool {
    get { touchSettings.isScrollEnabled }
    set { touchSettings.isScrollEnabled = newValue }
  }
  public var isPagingEnabled: Bool {
    get { touchSettings.isPagingEnabled }
    set { touchSettings.isPagingEnabled = newValue }
  }
  public var bounces: Bool {
    get { touchSettings.bounces }
    set { touchSettings.bounces = newValue }
  }
  public var bouncesZoom: Bool {
    get { touchSettings.bouncesZoom }
    set { touchSettings.bouncesZoom = newValue }
  }
  public var showsVerticalScrollIndicator: Bool {
    get { touchSettings.showsVerticalScrollIndicator }
    set { touchSettings.showsVerticalScrollIndicator = newValue }
  }
  public var showsHorizontalScrollIndicator: Bool {
    get { touchSettings.showsHorizontalScrollIndicator }
    set { touchSettings.showsHorizontalScrollIndicator = newValue }
  }
}
