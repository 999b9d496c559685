import Pixels

/// Paints layers in the render order. Every map leads from a layer's coordinates to the canvas's pixels.
struct Painter: Sendable {
  var canvas: Canvas
  let textures: [Texture]
  let deadline: Deadline
  /// What lies under the canvas, if it is a group.
  var below: Underlay?
  /// How many planes under perspective the canvas is inside.
  var planeDepth = 0
  /// How many bodies that cast a shadow the canvas is inside.
  var casterDepth = 0

  /// `outer` is the superlayer's map.
  func paint(_ layer: borrowing Layer, inside outer: Affine) throws {
    try deadline.check()
    switch layer.placement {
    case .projected(let projection):
      try paintAsPlane(layer, by: projection.then(outer))
    case .affine(let placement):
      let map = placement.then(outer)
      // A blur runs along the canvas's axes, so under a skew it has to be painted upright first.
      if layer.details?.blurs == true, map.skewsCircles { return try paintAsPlane(layer, by: Projection(map)) }
      try paint(layer, by: map)
    }
  }

  /// The mask and the alpha apply to all of the layer as one group.
  func paint(_ layer: borrowing Layer, by map: Affine) throws {
    guard layer.alpha < 1 || layer.details?.mask != nil else { return try paintShadowAndBody(layer, by: map) }
    guard let group = try group(over: canvas.pixels(touching: layer.extent, by: map)) else { return }
    try group.paintShadowAndBody(layer, by: map)
    if let mask = layer.details?.mask, let coverage = try self.group(over: group.canvas.clip) {
      try coverage.paint(mask, inside: map)
      group.canvas.mask(with: coverage.canvas.bitmap)
    }
    canvas.draw(group.canvas.bitmap, alpha: layer.alpha)
  }

  private func paintShadowAndBody(_ layer: borrowing Layer, by map: Affine) throws {
    guard let details = layer.details else { return try paintBody(layer, by: map) }
    // The backdrop is taken first, because it does not see the layer's own shadow.
    let backdrop = try backdrop(of: layer.shape, sigma: details.backdropBlur, by: map)
    if let shadow = details.shadow { return try paint(shadow, under: layer, backdrop: backdrop, by: map) }
    try paintBody(layer, backdrop: backdrop, by: map)
  }

  /// Backdrop blur, background, gradient, image, text, drawing, sublayers, border.
  func paintBody(_ layer: borrowing Layer, backdrop: Backdrop? = nil, by map: Affine) throws {
    if let backdrop { try paint(backdrop, in: layer.shape, by: map) }
    let (shape, background, details, sublayers) = (layer.shape, layer.background, layer.details, layer.sublayers)
    guard details != nil || !sublayers.isEmpty else {
      return try canvas.fill(shape, by: map, with: background, border: layer.border, borderWidth: layer.borderWidth)
    }
    func paintGround(_ painter: Painter) {
      if background.alpha > 0 { painter.canvas.fill(with: background) }
      if let (gradient, frame) = details?.gradient {
        painter.canvas.fill(with: gradient, by: Affine(a: frame.width, d: frame.height).then(map))
      }
    }
    func paintInside(_ painter: Painter) throws {
      if let details { try painter.paintContents(details, by: map) }
      try painter.paint(sublayers, inside: map)
    }

    if layer.clips {
      try within(shape, by: map) {
        paintGround($0)
        try paintInside($0)
      }
    } else {
      try details?.gradient == nil ? canvas.fill(shape, by: map, with: background) : within(shape, by: map, paintGround)
      try paintInside(self)
    }
    try canvas.fill(shape, by: map, with: .clear, border: layer.border, borderWidth: layer.borderWidth)
  }

  private func paint(_ sublayers: [Layer], inside map: Affine) throws {
    guard !sublayers.isEmpty, let visible = canvas.visibleRect(by: map) else { return }
    for index in sublayers.indices where sublayers[index].frame.intersects(visible) {
      try paint(sublayers[index], inside: map)
    }
  }

  /// Cuts what `body` paints to a shape. An antialiased edge is applied once, to a group, so that nothing bleeds.
  func within(_ shape: RoundedRect, by map: Affine, _ body: (Painter) throws -> Void) throws {
    var inner = self
    inner.canvas = canvas.clipped(to: canvas.pixels(touching: shape.rect, by: map))
    if inner.canvas.clip.isEmpty { return }
    if canvas.solidPixels(of: shape, by: map).contains(inner.canvas.clip) { return try body(inner) }
    guard let group = try group(over: inner.canvas.clip) else { return }
    try body(group)
    try group.canvas.mask(with: shape, by: map)
    canvas.draw(group.canvas.bitmap)
  }

  /// A painter of a transparent canvas in the same coordinates. Nil for an empty area.
  func group(over area: PixelRect) throws(RenderError) -> Painter? {
    guard !area.isEmpty else { return nil }
    var group = self
    (group.canvas, group.below) = (try canvas.offscreen(area), Underlay(canvas, over: below))
    return group
  }
}
