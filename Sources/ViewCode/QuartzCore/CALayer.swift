import Hosting
import ViewTree

open class CALayer: NSObject, KeyValueObserver, KeyValueObservable {
  open var bounds: CGRect {
    get { storedBounds }
    set {
      guard newValue != storedBounds, accepts(newValue.value.isFinite, "bounds") else { return }
      let old = storedBounds
      storedBounds = newValue.standardized
      setNeedsLayout()
      if needsDisplayOnBoundsChange || contents is Recording { setNeedsDisplay() }
      if old.size != bounds.size { superlayer?.sublayersDidChange() }
      owner?.layerDidChange("bounds", from: old, to: bounds)
      owner?.layerDidChangeBounds(from: old)
      observers?.check()
    }
  }

  open var position: CGPoint {
    get { storedPosition }
    set {
      guard newValue != storedPosition, accepts((newValue.x + newValue.y).isFinite, "position")
      else { return }
      owner?.layerDidChange("position", from: storedPosition, to: newValue)
      storedPosition = newValue
      owner?.layerDidMove()
      observers?.check()
    }
  }

  open var anchorPoint = CGPoint(x: 0.5, y: 0.5)
  open var zPosition: CGFloat = 0
  open var transform = CATransform3DIdentity {
    didSet { note("transform", from: oldValue, to: transform) }
  }
  open var sublayerTransform = CATransform3DIdentity
  open var isHidden = false
  open var isOpaque = false
  open var isDoubleSided = true
  open var masksToBounds = false

  open var backgroundColor: CGColor? {
    didSet {
      note("backgroundColor", from: oldValue ?? .transparent, to: backgroundColor ?? .transparent)
    }
  }
  open var cornerRadius: CGFloat = 0 {
    didSet { note("cornerRadius", from: oldValue, to: cornerRadius) }
  }
  open var cornerCurve = CALayerCornerCurve.circular
  open var maskedCorners = CACornerMask(rawValue: 15)
  open var borderWidth: CGFloat = 0
  open var borderColor: CGColor? = .black
  open var opacity: Float = 1 { didSet { note("opacity", from: oldValue, to: opacity) } }
  /// The name of a blend mode, such as `multiplyBlendMode`.
  open var compositingFilter: Any?
  open var shadowColor: CGColor? = .black
  open var shadowOpacity: Float = 0
  open var shadowOffset = CGSize(width: 0, height: -3)
  open var shadowRadius: CGFloat = 3
  open var shadowPath: CGPath? { didSet { shadowPath = shadowPath?.copy() } }

  /// A `CGImage`, or what the layer has drawn.
  open var contents: Any?
  open var contentsRect = CGRect(x: 0, y: 0, width: 1, height: 1)
  open var contentsCenter = CGRect(x: 0, y: 0, width: 1, height: 1)
  open var contentsGravity = CALayerContentsGravity.resize
  open var contentsScale: CGFloat = 1
  open var magnificationFilter = CALayerContentsFilter.linear
  open var needsDisplayOnBoundsChange = false

  open var beginTime: CFTimeInterval = 0
  open var duration: CFTimeInterval = .infinity
  open var speed: Float = 1
  open var timeOffset: CFTimeInterval = 0
  open var repeatCount: Float = 0
  open var repeatDuration: CFTimeInterval = 0
  open var autoreverses = false
  open var fillMode = CAMediaTimingFillMode.removed

  open weak var delegate: (any CALayerDelegate)?
  open var name: String?
  package weak var owner: (any LayerOwner)?
  package var hints = RenderingHints()
  /// What a control shows under its sublayers, or why its view cannot be drawn.
  package var parts: Result<View, RenderError>?
  package private(set) var observers: Observers?
  /// The values of keys that no property has.
  var extraValues: [String: Any] = [:]

  private var storedBounds = CGRect.zero
  private var storedPosition = CGPoint.zero
  private var children: [CALayer] = []
  private weak var parent: CALayer?
  private var isDirty = false
  var isLayoutDirty = true
  var isLayingOut = false
  package var animations: [(key: String, animation: CAAnimation)] = []

  public override init() { super.init() }

  /// Core Animation makes presentation layers with this. There are none here.
  public init(layer: Any) { super.init() }

  /// No nib holds a layer, and there are no other archives.
  public required init?(coder: NSCoder) { nil }

  open func encode(with coder: NSCoder) {}

  /// The box around the transformed bounds. Setting it takes the transform's scale out of the size.
  open var frame: CGRect {
    get {
      guard CATransform3DIsIdentity(transform) else {
        return CGRect(Rect(around: bounds.value.corners.compactMap(toSuperlayer(in: nil).apply)))
      }
      let (size, anchor) = (bounds.size, anchorPoint)
      return CGRect(
        origin: CGPoint(
          x: position.x - anchor.x * size.width, y: position.y - anchor.y * size.height), size: size
      )
    }
    set {
      let (box, turn) = (newValue.standardized, affineTransform())
      let size = turn.value.inverse == nil ? box.size : box.size.applying(turn.inverted())
      bounds = CGRect(
        origin: bounds.origin, size: CGSize(width: abs(size.width), height: abs(size.height)))
      let anchor = CGPoint(x: anchorPoint.x * bounds.width, y: anchorPoint.y * bounds.height)
      let middle = CGPoint(x: bounds.width / 2 - anchor.x, y: bounds.height / 2 - anchor.y)
        .applying(turn)
      position =
        turn.isIdentity
        ? CGPoint(x: box.minX + anchor.x, y: box.minY + anchor.y)
        : CGPoint(x: box.midX - middle.x, y: box.midY - middle.y)
    }
  }

  open func affineTransform() -> CGAffineTransform { CATransform3DGetAffineTransform(transform) }
  open func setAffineTransform(_ m: CGAffineTransform) {
    transform = CATransform3DMakeAffineTransform(m)
  }

  // MARK: The tree

  open var superlayer: CALayer? { parent }

  open var sublayers: [CALayer]? {
    get { children.isEmpty ? nil : children }
    set {
      for layer in children.reversed() { layer.removeFromSuperlayer() }
      for layer in newValue ?? [] { addSublayer(layer) }
    }
  }

  open var mask: CALayer? {
    willSet { if newValue !== mask { newValue?.removeFromSuperlayer() } }
    didSet {
      oldValue?.parent = nil
      mask?.parent = self
    }
  }

  open func addSublayer(_ layer: CALayer) { insert(layer) { $0.count } }
  open func insertSublayer(_ layer: CALayer, at index: UInt32) {
    insert(layer) { min(Int(index), $0.count) }
  }
  open func insertSublayer(_ layer: CALayer, below sibling: CALayer?) {
    insert(layer) { $0.firstIndex { $0 === sibling } ?? 0 }
  }

  open func insertSublayer(_ layer: CALayer, above sibling: CALayer?) {
    insert(layer) { all in all.lastIndex { $0 === sibling }.map { $0 + 1 } ?? all.count }
  }

  open func replaceSublayer(_ old: CALayer, with new: CALayer) {
    guard old !== new, old.parent === self else { return }
    insertSublayer(new, above: old)
    old.removeFromSuperlayer()
  }

  open func removeFromSuperlayer() {
    guard let parent else { return }
    if let index = parent.children.lastIndex(where: { $0 === self }) {
      parent.children.remove(at: index)
    }
    if parent.mask === self { parent.mask = nil }
    parent.sublayersDidChange()
    self.parent = nil
  }

  private func insert(_ layer: CALayer, at place: ([CALayer]) -> Int) {
    guard !ancestry.contains(where: { $0 === layer }) else {
      return Host.report("a layer cannot be added to itself or to one that it holds")
    }
    layer.removeFromSuperlayer()
    children.insert(layer, at: place(children))
    layer.parent = self
    sublayersDidChange()
  }

  open func hitTest(_ point: CGPoint) -> CALayer? {
    guard !isHidden, opacity > 0,
      let own = toSuperlayer(in: parent).inverse?.apply(to: point.value).map(CGPoint.init)
    else { return nil }
    if masksToBounds, !contains(own) { return nil }
    let frontFirst = children.sorted { $0.zPosition < $1.zPosition }.reversed()
    return frontFirst.lazy.compactMap { $0.hitTest(own) }.first ?? (contains(own) ? self : nil)
  }

  open func contains(_ point: CGPoint) -> Bool { bounds.value.contains(point.value) }

  // MARK: Layout and drawing

  open func setNeedsLayout() { isLayoutDirty = true }
  open func needsLayout() -> Bool { isLayoutDirty }
  open func layoutIfNeeded() {
    (ancestry.dropFirst().prefix { $0.isLayoutDirty && !$0.isLayingOut }.last ?? self)
      .layOutUntilSettled()
  }
  open func layoutSublayers() { delegate?.layoutSublayers(of: self) }

  open class func needsDisplay(forKey key: String) -> Bool { false }
  open func setNeedsDisplay() { isDirty = true }
  open func setNeedsDisplay(_ rect: CGRect) { setNeedsDisplay() }
  open func needsDisplay() -> Bool { isDirty }
  open func draw(in ctx: CGContext) { delegate?.draw(self, in: ctx) }

  open func displayIfNeeded() {
    guard isDirty else { return }
    isDirty = false
    display()
  }

  open func display() { if let delegate { delegate.display(self) } else { record() } }

  /// Draws the layer with all that it holds, in its own coordinates and without its animations.
  open func render(in ctx: CGContext) { render(in: ctx, isOffscreen: true) }

  package func render(in ctx: CGContext, isOffscreen: Bool) {
    layoutIfNeeded()
    let captured = Host.attempt { _ in try capturedView(of: self, isOffscreen: isOffscreen) }
    guard let (view, assets) = captured else { return }
    ctx.draw(view, in: bounds.value, overhang: .infinity, assets: assets)
  }

  // MARK: Animations

  open func add(_ animation: CAAnimation, forKey key: String?) {
    if let key { removeAnimation(forKey: key) }
    let kept = animation.frozen()
    animations.append((key ?? "animation \(animations.count)", kept))
    scheduleEnd(of: kept)
  }

  open func removeAnimation(forKey key: String) { animations.removeAll { $0.key == key } }
  open func removeAllAnimations() { animations = [] }
  open func animationKeys() -> [String]? { animations.isEmpty ? nil : animations.map(\.key) }
  open func animation(forKey key: String) -> CAAnimation? {
    animations.first { $0.key == key }?.animation
  }
  open func action(forKey event: String) -> (any CAAction)? {
    delegate?.action(for: self, forKey: event) ?? actions?[event]
  }
  open class func defaultAction(forKey event: String) -> (any CAAction)? { nil }
  open func presentation() -> Self? { nil }
  open func model() -> Self { self }

  // MARK: Keys

  open class func defaultValue(forKey key: String) -> Any? { nil }
  open func value(forKey key: String) -> Any? { storedValue(forKey: key) }
  open func setValue(_ value: Any?, forKey key: String) { setValue(value, forKeyPath: key) }
  open func observeValue(
    forKeyPath keyPath: String?, of object: Any?, change: [NSKeyValueChangeKey: Any]?,
    context: UnsafeMutableRawPointer?
  ) {}

  public var _observers: Observers {
    let own = observers ?? Observers()
    observers = own
    return own
  }

  private func note<Value: Equatable>(_ key: String, from old: Value, to new: Value) {
    if new != old { owner?.layerDidChange(key, from: old, to: new) }
  }

  /// Core Animation would end the program.
  private func accepts(_ isFinite: Bool, _ key: String) -> Bool {
    if !isFinite {
      Host.report(
        "the \(key) of a \(type(of: owner.map { $0 as AnyObject } ?? self)) is not finite, and is left as it was"
      )
    }
    return isFinite
  }
}

/// `ViewCapture` has the one walk over layers. It imports this module, so the linker joins the two.
@_silgen_name("viewraster_captured_view")
func capturedView(of layer: CALayer, isOffscreen: Bool) throws -> (View, [String: Data])
