/// Turns placed views into layers. It settles order, extents and groups, and drops what cannot be seen before any
/// of its assets is opened.
struct Resolver {
  let assets: AssetStore
  let deadline: Deadline
  var path: ViewPath
  /// What `PlacedImage.index` refers to.
  var needs: [AssetStore.Need] = []
  var needsBySource: [String: Int] = [:]
  var warnings: [Diagnostic] = []
  /// How many rows away painting one row may have to look.
  private(set) var reachInPixels: Double = 0
  /// The deepest level of views, which bounds the number of groups that are open at once.
  private(set) var depth = 1

  init(assets: AssetStore, deadline: Deadline, path: ViewPath) {
    self.assets = assets
    self.deadline = deadline
    self.path = path
  }

  /// Nil if nothing of the view can be seen.
  mutating func layer(for view: borrowing View, in space: SubviewSpace, through outer: Viewport) throws -> Layer? {
    guard !view.isHidden, view.alpha > 0 else { return nil }
    let transform = view.placement(in: space)
    let placement = Placement(transform)
    guard view.isDoubleSided || !transform.showsBack, let viewport = outer.entering(placement) else { return nil }
    let bounds = Rect(size: view.bounds.size)
    let staysInBounds = view.clipsToBounds || (view.subviews.isEmpty && !view.hasDetails)
    if staysInBounds, !bounds.intersects(viewport.visible) { return nil }

    var layer = Layer(
      placement: placement, shape: view.shape, background: view.backgroundColor, border: view.borderColor,
      borderWidth: view.borderColor.alpha > 0 ? view.borderWidth : 0, alpha: view.alpha,
      details: view.hasDetails ? Layer.Details() : nil)
    try addBody(of: view, to: &layer, through: viewport)
    if view.hasDetails, !layer.extent.isEmpty, let mask = view.mask {
      path.steps.append(ViewPath.mask)
      layer.details?.mask = try self.layer(for: mask, in: SubviewSpace(scroll: view.contentOffset), through: viewport)
      path.steps.removeLast()
      layer.extent = layer.extent.intersection(layer.details?.mask?.frame ?? .zero)
    }
    layer.extent = layer.extent.intersection(viewport.visible)
    guard !layer.extent.isEmpty else { return nil }
    layer.frame = placement.box(around: layer.extent, within: outer.visible)
    layer.spareGroups()
    return layer
  }

  /// All but the mask.
  private mutating func addBody(of view: borrowing View, to layer: inout Layer, through outer: Viewport) throws {
    let bounds = layer.shape.rect
    let shadow =
      view.hasDetails && !view.clipsToBounds ? view.shadow.flatMap { $0.opacity * $0.color.alpha > 0 ? $0 : nil } : nil
    var viewport = outer
    if let shadow {
      viewport.clip = nil
      if shadow.path == nil {
        viewport.visible = outer.visible.union(outer.visible.offset(by: -shadow.offset).outset(by: shadow.reach))
      }
    }
    if layer.shape.radius == 0, layer.borderWidth == 0 { layer.shape = RoundedRect(viewport.overlappingClip(bounds)) }
    if view.clipsToBounds {
      viewport.visible = viewport.visible.intersection(layer.shape.rect.outset(by: viewport.fringe(near: bounds)))
      viewport.clip = viewport.clip?.intersection(bounds) ?? bounds
    }

    var inside = Rect.zero
    if let details = layer.details { inside = try addContents(of: view, to: details, through: viewport) }
    if !view.subviews.isEmpty {
      layer.sublayers = try sublayers(of: view, through: viewport)
      for index in layer.sublayers.indices { inside = inside.union(layer.sublayers[index].frame) }
    }
    let overflows = !inside.isEmpty && !layer.shape.contains(inside)
    layer.clips = view.clipsToBounds && overflows
    let paintsShape =
      layer.background.alpha > 0 || layer.borderWidth > 0 || view.backdropBlur > 0 || layer.details?.gradient != nil
    layer.extent = (layer.clips ? inside.intersection(layer.shape.rect) : inside).union(
      paintsShape ? layer.shape.rect : .zero)
    if view.backdropBlur > 0 { reachInPixels = .infinity }

    if let shadow {
      add(shadow, to: &layer, isCastByShape: layer.background.alpha >= 1 && !overflows, through: viewport)
    }
  }

  private mutating func add(_ shadow: Shadow, to layer: inout Layer, isCastByShape: Bool, through viewport: Viewport) {
    let body = layer.extent.intersection(viewport.visible)
    let caster: CastShadow.Caster = shadow.path.map { .path($0) } ?? (isCastByShape ? .shape : .body(body))
    let silhouette = shadow.path?.bounds ?? body
    guard !silhouette.isEmpty else { return }
    let extent = silhouette.offset(by: shadow.offset).outset(by: shadow.reach)
    layer.details?.shadow = CastShadow(style: shadow, caster: caster, extent: extent)
    layer.extent = layer.extent.union(extent)
    if case .body = caster {
      let stretch = viewport.stretch(in: body)
      reachInPixels = max(reachInPixels, (shadow.reach + shadow.offset.length) * max(stretch.width, stretch.height))
    }
  }

  private mutating func sublayers(of view: borrowing View, through viewport: Viewport) throws -> [Layer] {
    try deadline.check()
    let (subviews, space, level) = (view.subviews, view.subviewSpace, path.steps.count)
    let order = view.drawingOrder(touching: viewport.visible)
    guard !order.isEmpty else { return [] }
    var layers: [Layer] = []
    layers.reserveCapacity(order.count)
    path.steps.append(0)
    depth = max(depth, path.steps.count)
    for index in order {
      path.steps[level] = index
      if let layer = try layer(for: subviews[index], in: space, through: viewport) { layers.append(layer) }
    }
    path.steps.removeLast()
    return layers
  }
}

extension Layer {
  /// A layer that paints one thing can fade it, or cut it, without an offscreen group.
  fileprivate mutating func spareGroups() {
    guard sublayers.isEmpty, borderWidth == 0 else { return }
    guard let details else {
      (background, alpha) = (background.faded(by: alpha), 1)
      return
    }
    guard var image = details.image, background.alpha == 0, details.shadow == nil, details.backdropBlur == 0,
      details.gradient == nil, details.text == nil, details.drawing == nil
    else { return }
    if clips, shape.radius == 0 { (image.edges, clips) = (image.edges.intersection(shape.rect), false) }
    (image.style.alpha, alpha) = (alpha, 1)
    details.image = image
  }
}
