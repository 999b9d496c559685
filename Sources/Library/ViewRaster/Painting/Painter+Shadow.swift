import Pixels

extension Painter {
  /// Paints a shadow and then its layer's body. The two go together because the body may be what casts the shadow.
  func paint(_ shadow: CastShadow, under layer: borrowing Layer, backdrop: Backdrop?, by map: Affine) throws {
    let area = canvas.pixels(touching: shadow.extent, by: map)
    guard !area.isEmpty else { return try paintBody(layer, backdrop: backdrop, by: map) }
    let blur = Blur(sigma: map.reach * shadow.style.radius, cutOff: Shadow.cutOff)
    let offset = map.apply(toVector: shadow.style.offset)
    let color = shadow.style.color.faded(by: shadow.style.opacity)

    // Painting the body once, for both uses, keeps nested shadows from doubling the work at each level.
    if case .body(let extent) = shadow.caster {
      let unmoved = area.rect.offset(by: -offset)
      // A shadow of a shadow needs a margin on a margin. Past four, what is left of it is too faint to pay for.
      let reachable = casterDepth < 4 ? blur.source(for: unmoved).union(canvas.clip) : canvas.clip
      let needed = PixelRect(touching: extent, by: map).intersection(reachable)
      if needed.area <= max(4 * canvas.clip.area, 2_000_000) {
        guard var body = try group(over: needed) else { return }
        body.casterDepth += 1
        try body.paintBody(layer, backdrop: backdrop, by: map)
        let reduced = try blur.reduce(body.canvas.bitmap, into: blur.reducedSource(for: unmoved), budget: canvas.budget)
        let blurred = try blur.convolve(reduced, budget: canvas.budget)
        canvas.clipped(to: area).draw(enlarging: blurred, by: blur.step, offset: offset, style: ImageStyle(tint: color))
        return canvas.draw(body.canvas.bitmap)
      }
    }

    // Otherwise the caster is drawn small, so the cost does not depend on how far the blur reaches.
    var silhouette = self
    (silhouette.canvas, silhouette.below) = (try canvas.offscreen(blur.reducedSource(for: area.rect)), nil)
    let toReduced = map.translated(by: offset).then(Affine(a: 1 / blur.step.width, d: 1 / blur.step.height))
    switch shadow.caster {
    case .path(let path): try silhouette.canvas.draw(Shape(path: path, fill: .black), by: toReduced, deadline: deadline)
    case .shape: try silhouette.canvas.fill(layer.shape, by: toReduced, with: .black)
    case .body: try silhouette.paintBody(layer, by: toReduced)
    }
    let blurred = try blur.convolve(silhouette.canvas.bitmap, budget: canvas.budget)
    let covered = layer.background.alpha >= 1 ? canvas.solidPixels(of: layer.shape, by: map) : .zero
    for part in area.subtracting(covered) {
      canvas.clipped(to: part).draw(enlarging: blurred, by: blur.step, style: ImageStyle(tint: color))
    }
    try paintBody(layer, backdrop: backdrop, by: map)
  }
}
