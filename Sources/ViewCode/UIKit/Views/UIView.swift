import Hosting
import Likenesses
import ViewTree

/// All that a subclass may override has to stand in the class itself. The work behind it is in the
/// extensions, and in the layer.
@MainActor @preconcurrency
open class UIView: UIResponder, @preconcurrency CALayerDelegate, UITraitEnvironment,
  UICoordinateSpace, @preconcurrency KeyValueObservable
{
  open class var layerClass: AnyClass { CALayer.self }
  open var layer: CALayer { backing }
  open var tag = 0
  open var isUserInteractionEnabled = true

  private let backing: CALayer
  var tree = ViewLinks()
  var autoLayout = LayoutState()
  var look = LookState()

  public init(frame: CGRect) {
    backing = (Self.layerClass as? CALayer.Type ?? CALayer.self).make()
    super.init()
    start()
    self.frame = frame
  }

  public override convenience init() { self.init(frame: .zero) }

  /// A nib's view has its properties and its subviews when this returns. Other archives are not read.
  public required init?(coder: NSCoder) {
    backing = (Self.layerClass as? CALayer.Type ?? CALayer.self).make()
    super.init()
    start()
    (coder as? NibCoder)?.decode(self)
  }

  open func encode(with coder: NSCoder) {}

  private func start() {
    (backing.delegate, backing.owner, backing.contentsScale) = (self, self, Host.scale)
    backing.isOpaque = !(self is UILabel || self is UIButton || self is UITextField)
    backing.setNeedsDisplay()
    _ = Self.keys
    didInitialize()
  }

  // MARK: Geometry

  open var frame: CGRect {
    get { layer.frame }
    set { layer.frame = newValue }
  }
  open var bounds: CGRect {
    get { layer.bounds }
    set { layer.bounds = newValue }
  }
  open var center: CGPoint {
    get { layer.position }
    set { layer.position = newValue }
  }
  open var anchorPoint: CGPoint {
    get { layer.anchorPoint }
    set { layer.anchorPoint = newValue }
  }
  open var transform: CGAffineTransform {
    get { layer.affineTransform() }
    set { layer.setAffineTransform(newValue) }
  }
  open var transform3D: CATransform3D {
    get { layer.transform }
    set { layer.transform = newValue }
  }

  open func convert(_ point: CGPoint, to view: UIView?) -> CGPoint {
    layer.convert(point, to: (view ?? window)?.layer)
  }
  open func convert(_ point: CGPoint, from view: UIView?) -> CGPoint {
    layer.convert(point, from: (view ?? window)?.layer)
  }
  open func convert(_ rect: CGRect, to view: UIView?) -> CGRect {
    layer.convert(rect, to: (view ?? window)?.layer)
  }
  open func convert(_ rect: CGRect, from view: UIView?) -> CGRect {
    layer.convert(rect, from: (view ?? window)?.layer)
  }

  open func point(inside point: CGPoint, with event: UIEvent?) -> Bool { layer.contains(point) }

  open func hitTest(_ point: CGPoint, with event: UIEvent?) -> UIView? {
    guard !isHidden, isUserInteractionEnabled, alpha > 0.00999,
      self.point(inside: point, with: event)
    else { return nil }
    for subview in subviews.reversed() {
      if let hit = subview.hitTest(subview.convert(point, from: self), with: event) { return hit }
    }
    return self
  }

  // MARK: The tree

  open var superview: UIView? { tree.superview }
  open var subviews: [UIView] { tree.subviews }
  open var window: UIWindow? { tree.window }
  open override var next: UIResponder? { tree.controller ?? superview }

  open func addSubview(_ view: UIView) { adopt(view) { $0.count } }
  open func insertSubview(_ view: UIView, at index: Int) {
    adopt(view) { index.clamped(to: 0...$0.count) }
  }
  open func insertSubview(_ view: UIView, belowSubview sibling: UIView) {
    adopt(view) { $0.firstIndex(of: sibling) ?? $0.count }
  }
  open func bringSubviewToFront(_ view: UIView) {
    if view.superview === self { adopt(view) { $0.count } }
  }
  open func sendSubviewToBack(_ view: UIView) {
    if view.superview === self { adopt(view) { _ in 0 } }
  }
  open func removeFromSuperview() { if superview != nil { move(to: nil) {} } }
  open func isDescendant(of view: UIView) -> Bool { lineage.contains { $0 === view } }
  open func viewWithTag(_ tag: Int) -> UIView? {
    self.tag == tag ? self : subviews.lazy.compactMap { $0.viewWithTag(tag) }.first
  }

  open func insertSubview(_ view: UIView, aboveSubview sibling: UIView) {
    adopt(view) { all in all.lastIndex(of: sibling).map { $0 + 1 } ?? all.count }
  }

  open func exchangeSubview(at first: Int, withSubviewAt second: Int) {
    guard subviews.indices.contains(first), subviews.indices.contains(second) else { return }
    let (low, high) = (min(first, second), max(first, second))
    let (lower, upper) = (subviews[low], subviews[high])
    adopt(upper) { _ in low }
    adopt(lower) { _ in high }
  }

  open func didAddSubview(_ subview: UIView) {}
  open func willRemoveSubview(_ subview: UIView) {}
  open func willMove(toSuperview newSuperview: UIView?) {}
  open func didMoveToSuperview() {}
  open func willMove(toWindow newWindow: UIWindow?) {}
  open func didMoveToWindow() {}

  // MARK: The look

  open var alpha: CGFloat {
    get { CGFloat(layer.opacity) }
    set { layer.opacity = Float(newValue) }
  }
  open var isHidden: Bool {
    get { layer.isHidden }
    set {
      if newValue != layer.isHidden, superview is UIStackView { superview?.setNeedsSolving() }
      layer.isHidden = newValue
    }
  }
  open var clipsToBounds: Bool {
    get { layer.masksToBounds }
    set { layer.masksToBounds = newValue }
  }
  open var backgroundColor: UIColor? {
    get {
      layer.backgroundColor === look.resolvedBackground
        ? look.background : layer.backgroundColor.map(UIColor.init)
    }
    set {
      (look.background, look.resolvedBackground) = (
        newValue, newValue?.resolvedColor(with: traitCollection).cgColor
      )
      layer.backgroundColor = look.resolvedBackground
    }
  }
  open var tintColor: UIColor! {
    get { look.tint ?? superview?.tintColor ?? .accent }
    set {
      look.tint = newValue
      announceTint()
    }
  }
  open var contentScaleFactor: CGFloat {
    get { layer.contentsScale }
    set { layer.contentsScale = newValue }
  }
  open var mask: UIView? { didSet { layer.mask = mask?.layer } }
  open var contentMode = ContentMode.scaleToFill {
    didSet { layer.contentsGravity = contentMode.gravity }
  }
  open var isOpaque: Bool {
    get { layer.isOpaque }
    set { layer.isOpaque = newValue }
  }
  open var clearsContextBeforeDrawing = true

  open var traitCollection: UITraitCollection { look.traits }
  open var overrideUserInterfaceStyle = UIUserInterfaceStyle.unspecified {
    didSet { refreshTraits() }
  }
  open func traitCollectionDidChange(_ previousTraitCollection: UITraitCollection?) {}
  open func tintColorDidChange() {}
  public var _observers: Observers { layer._observers }

  // MARK: Drawing

  open func draw(_ rect: CGRect) {}
  open func setNeedsDisplay() { layer.setNeedsDisplay() }
  open func setNeedsDisplay(_ rect: CGRect) { layer.setNeedsDisplay() }
  open func display(_ layer: CALayer) {
    traitCollection.performAsCurrent(layer.record)
    if layer === self.layer, likeness != nil || (try? layer.parts?.get()) != nil { showLikeness() }
  }
  open func layerWillDraw(_ layer: CALayer) {}
  open func action(for layer: CALayer, forKey event: String) -> (any CAAction)? { NSNull() }

  open func draw(_ layer: CALayer, in ctx: CGContext) {
    UIGraphicsPushContext(ctx)
    draw(bounds)
    UIGraphicsPopContext()
  }

  @discardableResult open func drawHierarchy(in rect: CGRect, afterScreenUpdates afterUpdates: Bool)
    -> Bool
  {
    guard let context = UIGraphicsGetCurrentContext(), !bounds.isEmpty else { return false }
    context.saveGState()
    context.concatenate(CGAffineTransform(Affine(from: bounds.value, to: rect.value)))
    context.clip(to: bounds)
    layer.render(in: context, isOffscreen: false)
    context.restoreGState()
    return true
  }

  open func snapshotView(afterScreenUpdates afterUpdates: Bool) -> UIView? {
    UIImageView(
      image: UIGraphicsImageRenderer(bounds: bounds).image { _ in
        drawHierarchy(in: bounds, afterScreenUpdates: true)
      })
  }

  // MARK: Layout

  open var autoresizingMask: AutoresizingMask = []
  open var autoresizesSubviews = true
  open func setNeedsLayout() { layer.setNeedsLayout() }
  open func layoutIfNeeded() { layOutNow() }
  open func layoutSubviews() { applySolution() }
  open func layoutSublayers(of layer: CALayer) {
    if layer === self.layer { traitCollection.performAsCurrent(runLayoutPass) }
  }
  open func sizeThatFits(_ size: CGSize) -> CGSize { likenessFrameSize ?? bounds.size }
  open func sizeToFit() { frame = CGRect(origin: frame.origin, size: sizeThatFits(bounds.size)) }

  open var semanticContentAttribute = UISemanticContentAttribute.unspecified {
    didSet { setNeedsSolving() }
  }

  open var effectiveUserInterfaceLayoutDirection: UIUserInterfaceLayoutDirection {
    Self.userInterfaceLayoutDirection(
      for: semanticContentAttribute,
      relativeTo: traitCollection.layoutDirection == .rightToLeft ? .rightToLeft : .leftToRight)
  }

  open class func userInterfaceLayoutDirection(for attribute: UISemanticContentAttribute)
    -> UIUserInterfaceLayoutDirection
  {
    userInterfaceLayoutDirection(for: attribute, relativeTo: .leftToRight)
  }

  open class func userInterfaceLayoutDirection(
    for attribute: UISemanticContentAttribute, relativeTo direction: UIUserInterfaceLayoutDirection
  ) -> UIUserInterfaceLayoutDirection {
    attribute == .unspecified
      ? direction : attribute == .forceRightToLeft ? .rightToLeft : .leftToRight
  }

  open var safeAreaInsets: UIEdgeInsets {
    UIEdgeInsets(inheritedSafeArea.combined(with: additionalSafeArea, by: +))
  }
  open var layoutMargins: UIEdgeInsets {
    get { UIEdgeInsets(effectiveMargins) }
    set { setMargins(newValue, isDirectional: false) }
  }
  open var directionalLayoutMargins: NSDirectionalEdgeInsets {
    get {
      let own = layoutMargins.mirrored(for: effectiveUserInterfaceLayoutDirection)
      return NSDirectionalEdgeInsets(
        top: own.top, leading: own.left, bottom: own.bottom, trailing: own.right)
    }
    set {
      setMargins(
        UIEdgeInsets(
          top: newValue.top, left: newValue.leading, bottom: newValue.bottom,
          right: newValue.trailing), isDirectional: true)
    }
  }
  open var insetsLayoutMarginsFromSafeArea = true { didSet { insetsDidChange() } }
  open var preservesSuperviewLayoutMargins = false { didSet { insetsDidChange() } }
  open func safeAreaInsetsDidChange() {}
  open func layoutMarginsDidChange() {}

  // MARK: Auto Layout

  open class var requiresConstraintBasedLayout: Bool { false }
  open var translatesAutoresizingMaskIntoConstraints = true { didSet { placementDidChange() } }
  open var constraints: [NSLayoutConstraint] { autoLayout.constraints }
  open func addConstraint(_ constraint: NSLayoutConstraint) { constraint.install(on: self) }
  open func addConstraints(_ constraints: [NSLayoutConstraint]) {
    for constraint in constraints { addConstraint(constraint) }
  }
  open func removeConstraint(_ constraint: NSLayoutConstraint) {
    if constraint.holder === self { constraint.isActive = false }
  }
  open func removeConstraints(_ constraints: [NSLayoutConstraint]) {
    for constraint in constraints.reversed() { removeConstraint(constraint) }
  }

  open var hasAmbiguousLayout: Bool { autoLayout.isAmbiguous }
  open func updateConstraints() {}
  open func needsUpdateConstraints() -> Bool { autoLayout.needsUpdate }
  open func setNeedsUpdateConstraints() { markForUpdate() }
  open func updateConstraintsIfNeeded() { updateMarkedConstraints() }

  open var intrinsicContentSize: CGSize {
    likenessSize ?? CGSize(width: Self.noIntrinsicMetric, height: Self.noIntrinsicMetric)
  }
  open var alignmentRectInsets: UIEdgeInsets {
    likenessLayout.map { UIEdgeInsets($0.alignmentRectInsets) } ?? .zero
  }
  open var forFirstBaselineLayout: UIView { forLastBaselineLayout }
  open var forLastBaselineLayout: UIView { self }
  open func invalidateIntrinsicContentSize() { setNeedsSolving() }
  open func alignmentRect(forFrame frame: CGRect) -> CGRect { frame.inset(by: alignmentRectInsets) }
  open func contentHuggingPriority(for axis: NSLayoutConstraint.Axis) -> UILayoutPriority {
    autoLayout.hugging[axis.rawValue]
  }

  open func contentCompressionResistancePriority(for axis: NSLayoutConstraint.Axis)
    -> UILayoutPriority
  {
    autoLayout.resistance[axis.rawValue]
  }

  open func setContentHuggingPriority(
    _ priority: UILayoutPriority, for axis: NSLayoutConstraint.Axis
  ) {
    autoLayout.hugging[axis.rawValue] = priority
    setNeedsSolving()
  }

  open func setContentCompressionResistancePriority(
    _ priority: UILayoutPriority, for axis: NSLayoutConstraint.Axis
  ) {
    autoLayout.resistance[axis.rawValue] = priority
    setNeedsSolving()
  }

  open func systemLayoutSizeFitting(_ targetSize: CGSize) -> CGSize {
    systemLayoutSizeFitting(
      targetSize, withHorizontalFittingPriority: .fittingSizeLevel,
      verticalFittingPriority: .fittingSizeLevel)
  }

  open func systemLayoutSizeFitting(
    _ targetSize: CGSize, withHorizontalFittingPriority horizontal: UILayoutPriority,
    verticalFittingPriority vertical: UILayoutPriority
  ) -> CGSize {
    updateConstraintsIfNeeded()
    return LayoutProblem(under: self).size(fitting: targetSize, priorities: [horizontal, vertical])
  }

  open var layoutGuides: [UILayoutGuide] { autoLayout.guides }
  open var safeAreaLayoutGuide: UILayoutGuide { guide(.safeArea) }
  /// The keyboard is always down.
  open var keyboardLayoutGuide: UILayoutGuide { BarGuide.of(self, atTop: false) }
  open var readableContentGuide: UILayoutGuide { readableGuide() }
  open var layoutMarginsGuide: UILayoutGuide { guide(.margins) }

  open func addLayoutGuide(_ guide: UILayoutGuide) {
    guard guide.owningView !== self else { return }
    guide.owningView?.removeLayoutGuide(guide)
    autoLayout.guides.append(guide)
    guide.owningView = self
  }

  open func removeLayoutGuide(_ guide: UILayoutGuide) {
    guard guide.owningView === self else { return }
    for view in lineage {
      view.removeConstraints(
        view.constraints.filter { $0.firstItem === guide || $0.secondItem === guide })
    }
    autoLayout.guides.removeAll { $0 === guide }
    guide.owningView = nil
  }

  // MARK: What UIKit's own subclasses change

  /// What a control draws of itself.
  var likeness: (any Likeness)? { nil }
  /// The label whose lines give it baselines.
  var baselineLabel: UILabel? { nil }

  func didInitialize() {}
  func inheritedTintDidChange() { if likeness != nil { setNeedsDisplay() } }
  func didChangeBounds(from old: CGRect) {}
  func didApplySolution() {}
  var inheritedSafeArea: EdgeInsets {
    superview.map { overlap(with: $0.safeAreaInsets, of: $0) } ?? EdgeInsets()
  }
}
