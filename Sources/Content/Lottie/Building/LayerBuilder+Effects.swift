import ViewTree

extension LayerBuilder {
  /// Each mask joins those before it by its mode.
  func masked(_ views: [View], by masks: [Layer.Mask]) throws(RenderError) -> [View] {
    guard let first = masks.first else { return views }
    var stack = ["s", "i", "d"].contains(first.mode) ? [View.everywhere] : []
    for mask in masks {
      var own = try view(of: mask)
      switch mask.mode {
      case "i", "d":
        stack = [View(holding: stack)]
        stack[0].mask = own
      case "s", "f":
        own.blendMode = mask.mode == "s" ? .destinationOut : .xor
        stack.append(own)
      default: stack.append(own)
      }
    }
    var host = try animator.host(for: views)
    host.mask = stack.count == 1 ? stack[0] : View(holding: stack)
    return [host]
  }

  func affected(_ given: [View], by layer: Layer) throws(RenderError) -> [View] {
    var views = given
    for effect in layer.effects {
      switch effect {
      case .shadow(let color, let opacity, let offset, let sigma):
        var view = try animator.host(for: views)
        view.shadow = Shadow(
          color: try animator.animate("shadowColor", of: &view, by: color),
          opacity: try animator.animate("shadowOpacity", of: &view, by: opacity).clamped(to: 0...1),
          radius: max(
            0, try animator.animate("shadowRadius", of: &view, by: sigma.asLength).points),
          offset: try animator.animate("shadowOffset", of: &view, by: offset))
        views = [view]
      case .blur(let sigma):
        var view = try animator.host(for: views)
        try blur(&view, by: sigma)
        views = [view]
      case .unsupported(let name): translation.warn("\(name) is left out", in: layer)
      }
    }
    return views
  }

  private func blur(_ view: inout View, by sigma: Varying<Double>) throws(RenderError) {
    guard !sigma.isAlways(0) else { return }
    view.filters = [
      .blur(max(0, try animator.animate("filters.0.blur", of: &view, by: sigma.asLength).points))
    ]
  }

  private func view(of mask: Layer.Mask) throws(RenderError) -> View {
    try translation.count(views: 4)
    var view = View(holding: [])
    view.shape = Shape(path: try animator.animate(paths: [mask.path], of: &view), fill: .black)
    if !mask.expansion.isAlways(0) {
      // A line along the edge grows the mask, or cuts into it.
      var (grown, eaten) = (view, view)
      try addEdge(to: &grown, reach: mask.expansion)
      try addEdge(to: &eaten, reach: mask.expansion.map(-))
      eaten.shape?.fill = nil
      (grown.mask, grown.maskMode) = (eaten, .invertedAlpha)
      view = View(holding: [grown])
    }
    try blur(&view, by: mask.feather.map { $0 / 4 })
    if mask.isInverted {
      var outside = View(holding: [.everywhere])
      (outside.mask, outside.maskMode) = (view, .invertedAlpha)
      view = outside
    }
    try animator.fade(&view, by: mask.opacity)
    return view
  }

  private func addEdge(to view: inout View, reach: Varying<Double>) throws(RenderError) {
    let width = try animator.animate("shape.lineWidth", of: &view, by: reach.map { Length(2 * $0) })
    view.shape?.stroke = .black
    view.shape?.lineJoin = .round
    view.shape?.lineWidth = max(0, width.points)
  }
}

extension View {
  fileprivate static var everywhere: View {
    View(frame: Rect(x: -1e6, y: -1e6, width: 2e6, height: 2e6), backgroundColor: .black)
  }
}
