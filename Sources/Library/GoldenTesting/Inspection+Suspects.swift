import ViewRaster

extension Inspection {
  /// The first few views at some pixels of a picture, for a message.
  func names(at pixels: [Point], toWindow: Affine, in source: Scene.Source) -> String {
    let points = pixels.map { toWindow.apply(to: $0) }
    let names = views(at: points, pixelSize: toWindow.a).map {
      source.captioned($0.steps.place(id: $0.view.id))
    }
    let rest = names.count > 5 ? " and \((names.count - 5).grouped) more" : ""
    return names.isEmpty ? "none" : names.prefix(5).joined(separator: ", ") + rest
  }

  /// The views that lie at some points of the window. First come those that hold many of them in
  /// little area.
  func views(at points: [Point], pixelSize: Double) -> [Entry] {
    // The points that each ancestor's clip lets through, by depth.
    var open: [[Point]] = [points]
    var found: [(entry: Entry, score: Double)] = []
    for entry in views {
      let view = entry.view
      let depth = entry.steps.steps.count
      open.removeLast(open.count - depth - 1)
      var area = Rect(size: view.bounds.size)
      if let shadow = view.shownShadow { area = area.union(shadow.extent(castBy: area)) }
      let box = entry.toWindow.apply(to: area)
      let toView = entry.toWindow.inverse
      let edge = pixelSize / 2
      let inside = open[depth].filter { point in
        guard !view.isHidden, box.outset(by: 0.99 * edge).contains(point),
          let local = toView?.apply(to: point)
        else { return false }
        let stretch = entry.toWindow.stretch(at: local)
        return area.outset(x: 1.5 * edge / stretch.width, y: 1.5 * edge / stretch.height).contains(
          local)
      }
      open.append(view.isHidden || view.clipsToBounds ? inside : open[depth])
      if !inside.isEmpty {
        found.append((entry, Double(inside.count * inside.count) / (box.width * box.height)))
      }
    }
    return found.reversed().sorted { $0.score > $1.score }.map(\.entry)
  }
}
