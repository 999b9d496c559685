/// A `UIView` and its `CALayer`, as a value. Names, defaults and meanings are UIKit's.
public struct View: Equatable, Sendable {
  /// A name that is unique in the scene, for constraints, exports and messages.
  public var id: String?

  /// The view's size, and the point of its own coordinates that lies at its top left corner.
  public var bounds: Rect {
    get { storedBounds }
    set {
      storedBounds = newValue.standardized
      hasGeometry = true
      hasSize = true
    }
  }
  /// Where the anchor point lies, in the superview's coordinates.
  public var center = Point.zero { didSet { hasGeometry = true } }
  /// The point that `center` places and `transform` turns about, as a fraction of the size.
  public var anchorPoint = Point(x: 0.5, y: 0.5)
  /// The transform about the anchor point.
  public var transform = Transform.identity
  /// A transform of all subviews, about this view's anchor point.
  public var sublayerTransform: Transform? {
    get { extras.storage?.values.sublayerTransform }
    set { extras.unique().values.sublayerTransform = newValue }
  }
  /// The view's depth. Siblings with a larger one are drawn later.
  public var zPosition: Double = 0
  /// The views inside this one, back to front.
  public var subviews: [View] = []

  /// The colour that fills the view's shape.
  public var backgroundColor = Color.clear
  /// The width of the border, which lies inside the edge and over the subviews.
  public var borderWidth: Double = 0
  /// The colour of the border.
  public var borderColor = Color.black
  /// The radius of the corners. More than half of the shorter side gives a capsule.
  public var cornerRadius: Double = 0
  /// The opacity of the view with all that it holds, as one group.
  public var alpha: Double = 1
  /// The sigma, in points, of a blur of what lies behind the view's shape.
  public var backdropBlur: Double = 0
  /// Filters on the view with all that it holds, first applied first. The shadow, the mask and
  /// `alpha` come after them.
  public var filters: [Filter] {
    get { extras.storage?.values.filters ?? [] }
    set { extras.unique().values.filters = newValue }
  }
  /// Filters on what lies behind the view's shape, after `backdropBlur`.
  public var backdropFilters: [Filter] {
    get { extras.storage?.values.backdropFilters ?? [] }
    set { extras.unique().values.backdropFilters = newValue }
  }
  /// A view whose alpha cuts this one. Without geometry it fills the bounds.
  public var mask: View? {
    get { extras.storage?.values.mask }
    set { extras.unique().values.mask = newValue }
  }
  /// What of the mask lets the view through.
  public var maskMode: MaskMode {
    get { extras.storage?.values.maskMode ?? .alpha }
    set { extras.unique().values.maskMode = newValue }
  }
  /// The shadow that the view casts.
  public var shadow: Shadow? {
    get { extras.storage?.values.shadow }
    set { extras.unique().values.shadow = newValue }
  }
  /// A gradient over the background.
  public var gradient: Gradient? {
    get { extras.storage?.values.gradient }
    set { extras.unique().values.gradient = newValue }
  }
  /// An image over the gradient.
  public var image: Image? {
    get { extras.storage?.values.image }
    set { extras.unique().values.image = newValue }
  }
  /// Text over the image.
  public var text: Text? {
    get { extras.storage?.values.text }
    set { extras.unique().values.text = newValue }
  }
  /// Shapes over the text, in bounds coordinates and cut to the bounds.
  public var drawing: [Shape] {
    get { extras.storage?.values.drawing ?? [] }
    // Yielding it lets `append` work in place.
    _modify { yield &extras.unique().values.drawing }
  }
  /// A path over the drawing, as `CAShapeLayer` draws one: it is not cut to the bounds.
  public var shape: Shape? {
    get { extras.storage?.values.shape }
    set { extras.unique().values.shape = newValue }
  }
  /// How keys of the view change over time. A later one wins over an earlier one.
  public var animations: [Animation] {
    get { extras.storage?.values.animations ?? [] }
    set { extras.unique().values.animations = newValue }
  }
  /// The view's own clock, and the span in which it shows.
  public var timing: Timing? {
    get { extras.storage?.values.timing }
    set { extras.unique().values.timing = newValue }
  }
  /// The time that the subviews have in place of the view's own. Animating it remaps their time.
  public var sublayerTime: Double? {
    get { extras.storage?.values.sublayerTime }
    set { extras.unique().values.sublayerTime = newValue }
  }
  /// The appearance of the view and all that it holds, in place of its superview's.
  public var overrideUserInterfaceStyle: Appearance? {
    get { extras.storage?.values.appearance }
    set { extras.unique().values.appearance = newValue }
  }
  /// Repeats the view's one subview for each list of changes, whose ids are looked up in the copy.
  public var items: [[Scene.Change]]? {
    get { extras.storage?.values.items }
    set { extras.unique().values.items = newValue }
  }
  /// The id of a view. This one is hidden while that has no text, image or items.
  public var hiddenUnless: String? {
    get { extras.storage?.values.hiddenUnless }
    set { extras.unique().values.hiddenUnless = newValue }
  }
  /// The view's part in Auto Layout and autoresizing.
  public var layout: Layout? {
    get { extras.storage?.values.layout }
    set { extras.unique().values.layout = newValue }
  }

  /// The shape of the corners.
  public var cornerCurve = CornerCurve.circular
  /// How the view meets what was painted before it, inside the nearest ancestor that has an `alpha`
  /// below 1, a mask, filters or a blend mode.
  public var blendMode = BlendMode.normal
  /// The corners that are rounded.
  public var maskedCorners = Corners.all
  /// Whether content and subviews are cut to the view's shape. It also hides the view's own shadow.
  public var clipsToBounds = false
  /// Whether the view and its subviews are left out.
  public var isHidden = false
  /// Whether the view is drawn when a 3D transform shows its back.
  public var isDoubleSided = true
  /// Whether hit testing may find the view or its subviews.
  public var isUserInteractionEnabled = true
  /// Whether `frame`, `bounds` or `center` was set. If not, constraints or the superview's stack
  /// place the view.
  public private(set) var hasGeometry = false

  /// Whether `frame` or `bounds` was set. A view with only `center` takes the size of its content.
  package private(set) var hasSize = false
  private(set) var storedBounds = Rect.zero
  var extras = ViewExtras()
  var spareStyles: SpareStyles {
    get { extras.storage?.values.spareStyles ?? SpareStyles() }
    set { extras.unique().values.spareStyles = newValue }
  }

  /// Makes a view. Without a frame it is placed by layout.
  public init(
    id: String? = nil, frame: Rect? = nil, backgroundColor: Color = .clear, subviews: [View] = []
  ) {
    self.id = id
    self.backgroundColor = backgroundColor
    self.subviews = subviews
    guard let box = frame?.standardized else { return }
    storedBounds.size = box.size
    center = box.center
    hasGeometry = true
    hasSize = true
  }

  /// Makes an empty view, without the copy that the public initializer makes.
  package init() {}

  /// The origin of `bounds`. Setting it scrolls the view and leaves its placing to layout.
  public var contentOffset: Point {
    get { storedBounds.origin }
    set { storedBounds.origin = newValue }
  }

  /// Whether the view has more than a background, a border and subviews.
  package var hasDetails: Bool { extras.storage?.values.paints == true || backdropBlur > 0 }
}
