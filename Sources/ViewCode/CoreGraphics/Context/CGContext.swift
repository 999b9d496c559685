import Hosting
import ViewTree

/// Records what is drawn, in coordinates whose y points down: points for UIKit's contexts, and
/// pixels for a program's own bitmap. The engine paints the recording when pixels are asked for.
public final class CGContext {
  struct State {
    /// The map from user space to the recording's.
    var map = Affine.identity
    var clip: ClipNode?
    var clipBounds: Rect
    var fill = Color.black, stroke = Color.black
    /// The width, the caps, the joins and the dashes of lines.
    var pen = Shape(path: Path())
    var alpha = 1.0
    var blendMode = CGBlendMode.normal
    var shadow: Shadow?
    var interpolation = CGInterpolationQuality.default
  }

  /// What can be drawn on.
  let bounds: Rect
  /// Pixels per unit of the recording.
  package let scale: Double
  var state: State
  /// The current path, in the recording's coordinates.
  var pen = CGMutablePath()
  var store: BitmapStore?
  var list = RecordedDrawing()
  var assets: [String: Data] = [:]
  /// The lists that transparency layers have set aside.
  var outerLists: [RecordedDrawing] = []
  var allowsAntialiasing = true
  private var saved: [State] = []
  private var blends = false
  /// The user space that it started with, in which shadows are measured.
  private let base: Affine

  package init(recordingIn bounds: Rect, scale: Double, isFlipped: Bool = false) {
    (self.bounds, self.scale) = (bounds, scale)
    base = isFlipped ? Affine(d: -1, ty: bounds.height) : .identity
    state = State(map: base, clipBounds: bounds)
  }

  package var recording: Recording {
    var recording = Recording()
    (recording.items, recording.assets, recording.blends) = (
      (outerLists.first ?? list).items, assets, blends
    )
    return recording
  }

  public func saveGState() { saved.append(state) }

  public func restoreGState() {
    guard let last = saved.popLast() else {
      return Host.report("restoreGState() has no saveGState() before it")
    }
    state = last
  }

  /// Device space has pixels, with y pointing up.
  public var ctm: CGAffineTransform {
    CGAffineTransform(toPixels.then(Affine(d: -1, ty: scale * bounds.height)))
  }
  public var userSpaceToDeviceSpaceTransform: CGAffineTransform { CGAffineTransform(toPixels) }

  private var toPixels: Affine {
    state.map.translated(by: -bounds.origin).then(Affine(scale: scale))
  }

  public func concatenate(_ transform: CGAffineTransform) {
    state.map = transform.value.then(state.map)
  }
  public func translateBy(x: CGFloat, y: CGFloat) {
    concatenate(CGAffineTransform(translationX: x, y: y))
  }
  public func scaleBy(x: CGFloat, y: CGFloat) { concatenate(CGAffineTransform(scaleX: x, y: y)) }
  public func rotate(by angle: CGFloat) { concatenate(CGAffineTransform(rotationAngle: angle)) }

  public func setShadow(offset: CGSize, blur: CGFloat) {
    setShadow(offset: offset, blur: blur, color: CGColor(gray: 0, alpha: 1 / 3))
  }

  /// The transform plays no part in a shadow. `blur` is twice the Gaussian's sigma.
  public func setShadow(offset: CGSize, blur: CGFloat, color: CGColor?) {
    let step = base.apply(toVector: Point(x: offset.width, y: offset.height))
    guard let color, color.alpha > 0, (step.length + blur).isFinite else {
      return state.shadow = nil
    }
    state.shadow = Shadow(color: color.value, opacity: 1, radius: max(0, blur) / 2, offset: step)
  }

  /// Adds a shape of the recording's coordinates, with the alpha, the shadow and the blend mode.
  func add(_ shape: Shape) {
    var item = shape
    func painted(_ color: Color) -> Color {
      state.blendMode == .clear ? .black : color.faded(by: state.alpha)
    }
    (item.fill, item.stroke) = (shape.fill.map(painted), shape.stroke.map(painted))
    item.isAntialiased = state.pen.isAntialiased && allowsAntialiasing
    if state.shadow == nil, state.blendMode != .normal { item.blendMode = state.blendMode.value }
    append(item, covering: shape.extent)
  }

  /// The same for a view, which paints only within `extent`.
  func add(_ view: View, covering extent: Rect) {
    var shown = view
    shown.alpha *= state.alpha
    if state.shadow == nil, state.blendMode != .normal { shown.blendMode = state.blendMode.value }
    append(Shape(view: shown), covering: extent)
  }

  private func append(_ plain: Shape, covering body: Rect) {
    var (item, extent) = (plain, body)
    if let shadow = state.shadow {
      extent = body.union(body.offset(by: shadow.offset).outset(by: shadow.reach))
      var caster = View(drawing: [plain])
      (caster.shadow, caster.blendMode) = (shadow, state.blendMode.value)
      if caster.blendMode.isUnbounded { caster.cover(extent) }
      item = Shape(view: caster)
    }
    // As in Core Graphics, a call with a number that is not finite draws nothing.
    guard extent.isFinite, extent.intersects(state.clipBounds) else { return }
    blends = blends || state.blendMode != .normal
    list.append(
      item, under: state.clip?.rect?.contains(extent) == true ? state.clip?.outer : state.clip)
    if outerLists.isEmpty { paintIfWatched(extent.intersection(state.clipBounds)) }
  }
}

extension View {
  /// Gives the view a rectangle of its superview's coordinates, which it shares.
  mutating func cover(_ rect: Rect) { (bounds, center) = (rect, rect.center) }
}
