import Pixels
import ViewTree

/// Paints a shadow under a group.
package struct CastShadow: Effect, Equatable {
  private enum Caster: Equatable {
    case path(Path)
    /// An opaque background that holds all else that the view paints.
    case shape(RoundedRect)
    /// All that the group paints.
    case body
  }

  private let style: Shadow
  private var caster: Caster
  /// The view's background, if it is opaque and so hides the shadow.
  private var cover: RoundedRect?
  /// Whether the group only casts it, and is not painted.
  private var isAlone = false

  init(alone letters: Text.Shadow) { (style, caster, isAlone) = (Shadow(letters), .body, true) }

  /// Gives nil for a view whose shadow does not show.
  init?(of view: borrowing View) {
    guard let style = view.shownShadow else { return nil }
    self.style = style
    caster = style.path.map(Caster.path) ?? .body
  }

  /// The same shadow, once it is known how far the view's content and subviews reach.
  func cast(by view: borrowing View, holding inside: Rect) -> CastShadow {
    guard view.backgroundColor.alpha >= 1, view.filters.isEmpty else { return self }
    var shadow = self
    shadow.cover = view.roundedBounds
    if case .body = caster, inside.isEmpty || view.roundedBounds.contains(inside) {
      shadow.caster = .shape(view.roundedBounds)
    }
    return shadow
  }

  /// A shadow without a radius has a sharp edge.
  package var blurs: Bool { style.radius > 0 }

  /// An edge that is moved would show in its shadow.
  package var movesPaint: Bool { true }

  /// What lies outside the picture may cast into it.
  package func viewport(inside outer: Viewport) -> Viewport {
    if case .path = caster { return outer }
    var viewport = outer
    viewport.visible = outer.visible.union(
      outer.visible.offset(by: -style.offset).outset(by: style.reach))
    return viewport
  }

  package func extent(around input: Rect) -> Rect { input.union(style.extent(castBy: input)) }

  /// Only a body has to be painted again for the rows that it casts into.
  package func reach(around input: Rect, through viewport: Viewport) -> Double {
    guard case .body = caster else { return 0 }
    return viewport.pixels(spannedBy: style.reach + style.offset.length, in: input)
  }

  package func paint(
    _ input: EffectInput, on surface: Surface, by map: Affine,
    paintInput: (Surface, Affine) throws -> Void
  ) throws {
    let area = surface.canvas.pixels(touching: style.extent(castBy: input.extent), by: map)
    guard !area.isEmpty else { return isAlone ? () : try paintInput(surface, map) }
    let raster = ShadowRaster(style, over: area, by: map)
    if isAlone {
      return try paintFromSilhouette(raster, on: surface, by: map, paintBody: paintInput)
    }
    var nest = surface.shadows ?? NestedShadows(showingIn: surface.canvas.clip, sigma: raster.sigma)
    nest.add(sigma: raster.sigma, offset: raster.offset, opacity: style.opacity * style.color.alpha)
    // A backdrop in the body spreads paint further than the shadows do.
    let shadows = input.readsBackdrop ? nil : nest
    if case .body = caster,
      let needed = pixelsOfBody(input, for: raster, within: shadows?.area, on: surface, by: map)
    {
      // Painting the body once, for both uses, keeps nested shadows from doubling the work at each
      // level.
      guard var body = try surface.offscreen(over: needed) else { return }
      body.shadows = shadows
      // A backdrop in the body has to see the shadow, so that body is painted again, in place.
      let paintsAgain = input.readsBackdrop && !surface.isSilhouette
      body.isSilhouette = body.isSilhouette || paintsAgain
      try paintInput(body, map)
      try raster.paint(castBy: body.canvas.bitmap, on: surface.canvas)
      return paintsAgain ? try paintInput(surface, map) : surface.canvas.draw(body.canvas.bitmap)
    }
    try paintFromSilhouette(raster, on: surface, by: map, paintBody: paintInput)
    try paintInput(surface, map)
  }

  /// The pixels of the body that show or cast into the area. Nil if they are too many to hold, or
  /// if the body has to be painted in place.
  private func pixelsOfBody(
    _ body: EffectInput, for raster: ShadowRaster, within limit: PixelRect?, on surface: Surface,
    by map: Affine
  ) -> PixelRect? {
    if body.meetsBackdrop, !surface.isSilhouette { return nil }
    let clip = surface.canvas.clip
    let source = raster.blur.source(for: raster.unmovedArea)
    let reachable = source.intersection(limit ?? source).union(clip)
    let needed = PixelRect(touching: body.extent, by: map).intersection(reachable)
    return needed.area <= max(4 * clip.area, 2_000_000) ? needed : nil
  }

  /// Draws the caster small, so that the cost does not depend on how far the blur reaches.
  private func paintFromSilhouette(
    _ raster: ShadowRaster, on surface: Surface, by map: Affine,
    paintBody: (Surface, Affine) throws -> Void
  ) throws {
    let blur = raster.blur
    let canvas = try surface.canvas.offscreen(blur.reducedSource(for: raster.area.rect))
    let toReduced = map.translated(by: raster.offset).then(
      Affine(a: 1 / blur.step.width, d: 1 / blur.step.height))
    switch caster {
    case .path(let path):
      try canvas.draw(Shape(path: path, fill: .black), by: toReduced)
    case .shape(let shape):
      try canvas.fill(shape, by: toReduced, with: .black)
    case .body:
      var silhouette = surface
      silhouette.canvas = canvas
      silhouette.below = nil
      silhouette.shadows = nil
      silhouette.backdrop = nil
      silhouette.isSilhouette = true
      try paintBody(silhouette, toReduced)
    }
    let blurred = try blur.convolve(canvas.bitmap, isMask: true, budget: canvas.budget)
    let covered = cover.map { surface.canvas.solidPixels(of: $0, by: map) } ?? .zero
    for part in raster.area.subtracting(covered) {
      surface.canvas.clipped(to: part).draw(enlarging: blurred, by: blur.step, style: raster.ink)
    }
  }
}

/// A shadow in the pixels of one canvas.
private struct ShadowRaster {
  let area: PixelRect
  let sigma: Size
  let blur: Blur
  let offset: Point
  let ink: ImageStyle

  init(_ shadow: Shadow, over area: PixelRect, by map: Affine) {
    self.area = area
    sigma = map.reach * shadow.radius
    blur = Blur(sigma: sigma, cutOff: Shadow.cutOff)
    offset = map.apply(toVector: shadow.offset)
    ink = ImageStyle(tint: shadow.color.faded(by: shadow.opacity))
  }

  var unmovedArea: Rect { area.rect.offset(by: -offset) }

  func paint(castBy body: Bitmap, on canvas: Canvas) throws(RenderError) {
    let reduced = try blur.reduce(
      body, into: blur.reducedSource(for: unmovedArea), budget: canvas.budget)
    let blurred = try blur.convolve(reduced, isMask: true, budget: canvas.budget)
    canvas.clipped(to: area).draw(enlarging: blurred, by: blur.step, offset: offset, style: ink)
  }
}
