import Hosting
import ViewTree

// Images, gradients, text and layers are recorded as views.
extension CGContext {
  /// Core Graphics has y pointing up, so an image's top lies at the rectangle's largest y.
  public func draw(_ image: CGImage, in rect: CGRect, byTiling: Bool = false) {
    var (view, area) = (view(of: image), rect.value)
    guard !area.isEmpty, area.isFinite else { return }
    if byTiling {
      guard case let clip = boundingBoxOfClipPath, !clip.isNull else { return }
      let toTiles = Affine(from: area, to: .unit)
      let tiles = CGRect(toTiles.apply(to: clip.value)).integral.value
      let pixels = image.stored.facts.size
      view.image?.capInsets = EdgeInsets()
      view.bounds.size = Size(
        width: tiles.width * pixels.width, height: tiles.height * pixels.height)
      area = Affine(from: .unit, to: area).apply(to: tiles)
    }
    if let placed = placed(view, in: area, isUpsideDown: true) {
      add(placed, covering: placed.frame)
    }
  }

  /// Draws a view in a rectangle of user space. Outside its bounds it paints within `overhang`.
  package func draw(_ view: View, in rect: Rect, overhang: Double = 0, assets files: [String: Data])
  {
    guard var placed = placed(view, in: rect, isUpsideDown: false) else { return }
    assets.merge(files) { own, _ in own }
    if state.interpolation == .none { placed.image?.magnificationFilter = .nearest }
    let reach =
      overhang.isFinite
      ? state.map.apply(to: rect.outset(by: overhang)) : bounds.union(state.clipBounds)
    add(placed, covering: reach)
  }

  public func drawLinearGradient(
    _ gradient: CGGradient, start: CGPoint, end: CGPoint, options: CGGradientDrawingOptions
  ) {
    // The gradient runs along the x axis of its own space, in which it is a rectangle.
    let span = end.value - start.value
    let along = span.unit
    let toUser = Affine(a: along.x, b: along.y, c: -along.y, d: along.x).translated(by: start.value)
    guard let shown = visibleRect(in: toUser) else { return }
    let minX = options.contains(.drawsBeforeStartLocation) ? shown.minX : max(0, shown.minX)
    let maxX = options.contains(.drawsAfterEndLocation) ? shown.maxX : min(span.length, shown.maxX)
    var paint = gradient.value
    (paint.startPoint, paint.endPoint) = (
      Point(x: -minX / (maxX - minX), y: 0), Point(x: (span.length - minX) / (maxX - minX), y: 0)
    )
    if minX < maxX {
      draw(
        paint, over: Rect(minX: minX, minY: shown.minY, maxX: maxX, maxY: shown.maxY), in: toUser)
    }
  }

  public func drawRadialGradient(
    _ gradient: CGGradient, startCenter: CGPoint, startRadius: CGFloat, endCenter: CGPoint,
    endRadius: CGFloat,
    options: CGGradientDrawingOptions
  ) {
    guard let shown = visibleRect(in: .identity), startRadius >= 0, endRadius >= 0,
      (startCenter.value.length + endCenter.value.length + startRadius + endRadius).isFinite
    else { return }
    let side = max(shown.width, shown.height)
    var paint = gradient.value
    paint.type = .radial
    (paint.startPoint, paint.endPoint) = (
      (startCenter.value - shown.origin) * (1 / side), (endCenter.value - shown.origin) * (1 / side)
    )
    (paint.startRadius, paint.endRadius) = (startRadius.native / side, endRadius.native / side)
    (paint.extendsStart, paint.extendsEnd) = (
      options.contains(.drawsBeforeStartLocation), options.contains(.drawsAfterEndLocation)
    )
    draw(
      paint, over: Rect(origin: shown.origin, size: Size(width: side, height: side)), in: .identity)
  }

  private func draw(_ gradient: Gradient, over rect: Rect, in space: Affine) {
    var view = View()
    view.gradient = gradient
    saveGState()
    state.map = space.then(state.map)
    draw(view, in: rect, assets: [:])
    restoreGState()
  }

  /// A little more than the clip, in a space that leads to the user's.
  private func visibleRect(in space: Affine) -> Rect? {
    state.clipBounds.isEmpty
      ? nil : space.then(state.map).inverse?.apply(to: state.clipBounds.outset(by: 2))
  }

  func view(of image: CGImage) -> View {
    let (name, data) = image.stored.file
    assets[name] = data
    var view = View()
    view.image = Image(name)
    if state.interpolation == .none { view.image?.magnificationFilter = .nearest }
    return view
  }

  /// The view over a rectangle of user space. One that has a size keeps it, and is stretched.
  func placed(_ view: View, in rect: Rect, isUpsideDown: Bool) -> View? {
    var placed = view
    if !view.hasSize { placed.bounds.size = rect.size }
    let own = Rect(size: placed.bounds.size)
    let flip = isUpsideDown ? Affine(d: -1, ty: own.height) : .identity
    let fit = own.size == rect.size ? Affine(translation: rect.origin) : Affine(from: own, to: rect)
    var map = Affine(translation: placed.anchorOffset).then(flip).then(fit).then(state.map)
    guard map.inverse != nil, own.isFinite else { return nil }
    placed.center = Point(x: map.tx, y: map.ty)
    (map.tx, map.ty) = (0, 0)
    placed.transform = Transform(map)
    return placed
  }
}
