import ViewTree

/// A colour glyph, as the tree that a COLRv1 font gives.
package indirect enum Painting: Sendable {
  /// Layers from back to front.
  case layers([Painting])
  /// A colour and a gradient fill all that they are given.
  case solid(Color)
  case gradient(RepeatingGradient)
  case clipped(Path, Painting)
  case transformed(Affine, Painting)
  /// The first is laid on the second, on a layer of their own.
  case blended(Painting, View.BlendMode, Painting)

  package var nodeCount: Int {
    switch self {
    case .layers(let layers): layers.reduce(1) { $0 + $1.nodeCount }
    case .solid, .gradient: 1
    case .clipped(_, let inner), .transformed(_, let inner): 1 + inner.nodeCount
    case .blended(let source, _, let backdrop): 1 + source.nodeCount + backdrop.nodeCount
    }
  }

  /// All that it paints.
  package var extent: Rect {
    switch self {
    case .layers(let layers): layers.reduce(.zero) { $0.union($1.extent) }
    case .solid, .gradient: .everything
    case .clipped(let path, let inner): path.bounds.intersection(inner.extent)
    case .transformed(let map, let inner): map.apply(to: inner.extent)
    case .blended(let source, _, let backdrop): source.extent.union(backdrop.extent)
    }
  }
}

extension Canvas {
  package func draw(_ painting: Painting, by map: Affine, alpha: Double) throws(RenderError) {
    guard !clip.isEmpty else { return }
    let layer = try offscreen(clip)
    try layer.paint(painting, by: map)
    draw(layer.bitmap, alpha: alpha)
  }

  private func paint(_ painting: Painting, by map: Affine) throws(RenderError) {
    try budget.spend(200 + clip.area, on: .painting)
    switch painting {
    case .layers(let layers):
      for layer in layers { try paint(layer, by: map) }
    case .solid(let color):
      fill(with: color)
    case .gradient(let gradient):
      try fill(with: gradient, by: map)
    case .transformed(let inner, let painting):
      try paint(painting, by: inner.then(map))
    case .clipped(let path, .solid(let color)):
      try draw(Shape(path: path, fill: color), by: map)
    case .clipped(let path, let painting):
      let area = pixels(touching: path.bounds, by: map)
      guard !area.isEmpty else { return }
      let layer = try offscreen(area)
      try layer.paint(painting, by: map)
      let coverage = try offscreen(area)
      try coverage.draw(Shape(path: path, fill: .black), by: map)
      layer.mask(with: coverage.bitmap)
      draw(layer.bitmap)
    case .blended(let source, let mode, let backdrop):
      let under = try offscreen(clip)
      try under.paint(backdrop, by: map)
      let over = try offscreen(clip)
      try over.paint(source, by: map)
      under.blend(over.bitmap, mode: mode)
      draw(under.bitmap)
    }
  }
}
