import ViewTree

extension ShapeBuilder {
  /// One view for each run of outlines that have the same trims.
  func views(painting outlines: [Outline], with paints: [Paint], id: String) throws(RenderError)
    -> [View]
  {
    var (rest, views) = (outlines[...], [View]())
    while let first = rest.first {
      let run = rest.prefix { $0.trims.elementsEqual(first.trims) { $0.trimmer === $1.trimmer } }
      rest = rest.dropFirst(run.count)
      try translation.count(views: 1)
      var view = View(holding: [])
      var shape = Shape(path: try animator.animate(paths: run.map(\.path), of: &view))
      for level in first.trims.indices {
        shape.trims.append(try trim(at: level, of: run, in: &view))
      }
      for paint in paints { try apply(paint, to: &shape, of: &view) }
      view.shape = shape
      views.append(view)
    }
    guard !views.isEmpty, let paint = paints.first else { return [] }
    var host = try animator.host(for: views)
    try animator.fade(&host, by: paint.opacity)
    (host.id, host.blendMode) = (id.utf8.count < 200 ? id : nil, paint.blendMode)
    return [host]
  }

  private func apply(_ paint: Paint, to shape: inout Shape, of view: inout View) throws(RenderError)
  {
    let key = paint.line == nil ? "shape.fill" : "shape.stroke"
    switch paint.source {
    case .color(let color):
      shape[keyPath: paint.line == nil ? \Shape.fill : \Shape.stroke] = try animator.animate(
        key + "Color", of: &view, by: color)
    case .gradient(let gradient):
      let own = try animator.value(of: gradient)
      shape[keyPath: paint.line == nil ? \Shape.fillGradient : \Shape.strokeGradient] = own
      try animator.animate(key + "Gradient.colors", of: &view, by: gradient.map(\.colors))
      try animator.animate(key + "Gradient.locations", of: &view, by: gradient.map(\.locations))
      try animator.animate(key + "Gradient.startPoint", of: &view, by: gradient.map(\.startPoint))
      try animator.animate(key + "Gradient.endPoint", of: &view, by: gradient.map(\.endPoint))
      try animator.animate(
        key + "Gradient.endRadius", of: &view, by: gradient.map { Length($0.endRadius ?? 0) })
    }
    guard let line = paint.line else { return shape.fillRule = paint.fillRule }
    (shape.lineCap, shape.lineJoin) = (line.cap, line.join)
    shape.lineWidth = max(
      0, try animator.animate("shape.lineWidth", of: &view, by: line.width.asLength).points)
    shape.miterLimit = max(
      0, try animator.animate("shape.miterLimit", of: &view, by: line.miterLimit))
    shape.dashPhase = try animator.animate(
      "shape.lineDashPhase", of: &view, by: line.dashPhase.asLength
    ).points
    let dashes = line.dashes.map { $0.map { Length(max(0, $0)) } }
    shape.dash = try animator.animate("shape.lineDashPattern", of: &view, by: dashes).map(\.points)
  }

  private func trim(at level: Int, of run: ArraySlice<Outline>, in view: inout View)
    throws(RenderError) -> Shape.Trim
  {
    let places = run.map { $0.trims[level].place }
    let trimmer = run[run.startIndex].trims[level].trimmer
    let (own, key) = (trimmer.trim, "shape.trims.\(level).")
    var trim = Shape.Trim(
      start: try animator.animate(key + "start", of: &view, by: own.start).clamped(to: 0...1),
      end: try animator.animate(key + "end", of: &view, by: own.end).clamped(to: 0...1),
      offset: try animator.animate(key + "offset", of: &view, by: own.offset),
      isPerSubpath: !own.isSequential)
    guard own.isSequential, let first = places.min(), let last = places.max(),
      last - first + 1 < trimmer.paths.count
    else { return trim }
    // Other shapes have the rest of the line.
    var lengths = Varying.all(trimmer.paths).map { $0.map { MeasuredPath($0).length } }
    lengths.cost *= 10
    func share(before place: Int) -> Varying<Double> {
      lengths.map { $0[..<place].reduce(0, +) / max($0.reduce(0, +), 1e-9) }
    }
    trim.shareStart = try animator.animate(key + "shareStart", of: &view, by: share(before: first))
    trim.shareEnd = try animator.animate(key + "shareEnd", of: &view, by: share(before: last + 1))
    return trim
  }
}

extension Animator {
  /// Gives the path at rest of a shape with some outlines, each of which keeps its own keyframes.
  func animate(paths: [Varying<Path>], of view: inout View) throws(RenderError) -> Path {
    var whole = Path()
    for (index, path) in paths.enumerated() {
      let own = try animate(
        paths.count > 1 ? "shape.path.\(index)" : "shape.path", of: &view, by: path)
      try translation.count(numbers: 6 * own.segments.count)
      // An empty one keeps its number.
      whole.segments += own.segments.isEmpty ? [.move(.zero)] : own.withLines.segments
    }
    return whole
  }
}
