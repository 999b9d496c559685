import ViewTree

/// Builds the layers of one composition.
struct LayerBuilder {
  let translation: Translation
  let animator: Animator
  /// The frames that can show. A layer that outlasts them needs no timing.
  private let window: ClosedRange<Double>
  private let depth: Int

  init(in translation: Translation, restFrame: Double, window: ClosedRange<Double>, depth: Int = 1)
  {
    (self.translation, self.window, self.depth) = (translation, window, depth)
    animator = Animator(translation: translation, restFrame: restFrame)
  }

  private var rate: Double { translation.animation.rate }

  /// From back to front.
  func views(of layers: [Layer]) throws(RenderError) -> [View] {
    try translation.limits.check(views: 0, depth: depth)
    let positions = Dictionary(
      layers.indices.compactMap { place in layers[place].index.map { ($0, place) } }
    ) { first, _ in first }
    func ancestors(of place: Int) throws(RenderError) -> [Int] {
      let chain = sequence(first: place) { layers[$0].parent.flatMap { positions[$0] } }
      let found = Array(chain.dropFirst().prefix(translation.limits.depth + 1))
      guard !found.contains(place) else {
        throw RenderError(.scene, "the layer is its own parent", at: layers[place].place)
      }
      try translation.limits.check(views: 0, depth: found.count + 1)
      return found.reversed()
    }
    func matte(of place: Int) -> Int? {
      guard layers[place].matteMode != nil else { return nil }
      let own = layers[place].matteIndex.flatMap { positions[$0] } ?? place - 1
      return own >= 0 && own != place ? own : nil
    }
    let mattes = Set(layers.indices.filter { layers[$0].matteIndex == nil }.compactMap(matte))

    var entries: [(ancestors: [Int], views: [View])] = []
    for place in layers.indices.reversed() {
      let layer = layers[place]
      guard !layer.isHidden, !layer.isMatte, !mattes.contains(place) else { continue }
      var entry = (ancestors: try ancestors(of: place), views: try views(of: layer))
      if entry.views.isEmpty { continue }
      if let source = matte(of: place) {
        let stencil = (try ancestors(of: source), try views(of: layers[source]))
        var cut = View(holding: try nest([entry], among: layers))
        (cut.mask, cut.maskMode) = (
          View(holding: try nest([stencil], among: layers)), layer.matteMode ?? .alpha
        )
        try translation.count(views: 2)
        entry = ([], [cut])
      }
      if layer.blendMode != .normal {
        entry.views = [try animator.host(for: entry.views)]
        entry.views[0].blendMode = layer.blendMode
      }
      entries.append(entry)
    }
    return try nest(entries[...], among: layers)
  }

  /// Puts views under their parents' transforms. Neighbours share the views of the parents that they share.
  private func nest(
    _ entries: ArraySlice<(ancestors: [Int], views: [View])>, among layers: [Layer], level: Int = 0
  ) throws(RenderError) -> [View] {
    var (rest, views) = (entries, [View]())
    while let first = rest.first {
      guard level < first.ancestors.count else {
        views += rest.removeFirst().views
        continue
      }
      let parent = first.ancestors[level]
      let family = rest.prefix { $0.ancestors.dropFirst(level).first == parent }
      rest = rest.dropFirst(family.count)
      let inner = try nest(family, among: layers, level: level + 1)
      views += try animator.place(inner, by: layers[parent].placement, fades: false)
    }
    return views
  }

  /// One view, in the coordinates of the layer's parent, or none if it never shows.
  private func views(of layer: Layer) throws(RenderError) -> [View] {
    if layer.hasExpressions {
      translation.warn("expressions are not run; their properties keep their keyframes", in: layer)
    }
    let (from, to) = (max(layer.inPoint, window.lowerBound), min(layer.outPoint, window.upperBound))
    guard from <= to, layer.inPoint < layer.outPoint else { return [] }
    var views = try content(of: layer, during: from...to)
    guard !views.isEmpty else { return [] }
    views = try animator.place(
      affected(masked(views, by: layer.masks), by: layer), by: layer.placement)
    if layer.inPoint > window.lowerBound || layer.outPoint < window.upperBound {
      if views.count > 1 || views[0].timing != nil { views = [try animator.host(for: views)] }
      // Its time stays that of the composition, which its keyframes are in.
      let end = layer.outPoint.isFinite ? layer.outPoint : window.upperBound
      views[0].timing = View.Timing(
        beginTime: from / rate, duration: max(end - from, 1e-3) / rate, timeOffset: from / rate)
    }
    guard let name = layer.name, !name.isEmpty else { return views }
    if views.count > 1 { views = [try animator.host(for: views)] }
    views[0].nameInnermost(name)
    return views
  }

  private func content(of layer: Layer, during frames: ClosedRange<Double>) throws(RenderError)
    -> [View]
  {
    switch layer.content {
    case .shapes(let items): return try ShapeBuilder(of: layer, animator: animator).views(of: items)
    case .text(let data): return try TextBuilder(of: layer, animator: animator).views(of: data)
    case .precomp(let precomp): return try views(of: precomp, in: layer, during: frames)
    case .solid(let color, let size):
      try translation.count(views: 1)
      return [View(frame: Rect(size: size), backgroundColor: color)].filter { !$0.bounds.isEmpty }
    case .image(let id):
      guard let asset = translation.animation.images[id] else {
        translation.warn("the file has no image \(id.quoted)", in: layer)
        return []
      }
      try translation.count(views: 1)
      var view = View(frame: Rect(size: asset.size))
      view.image = Image(
        try translation.file(named: asset.file),
        contentMode: view.bounds.isEmpty ? .topLeft : .scaleToFill)
      return [view]
    case .unsupported(let kind):
      translation.warn("\(kind) is left out", in: layer)
      return []
    case .nothing: return []
    }
  }

  private func views(of precomp: Layer.Precomp, in layer: Layer, during frames: ClosedRange<Double>)
    throws(RenderError) -> [View]
  {
    guard let layers = translation.animation.precomps[precomp.id] else {
      translation.warn("the file has no precomp \(precomp.id.quoted)", in: layer)
      return []
    }
    try translation.count(views: 1)
    var view = View(frame: Rect(size: precomp.size))
    view.clipsToBounds = !view.bounds.isEmpty
    func inner(_ frame: Double) -> Double { (frame - precomp.startFrame) / precomp.stretch }
    let ends = [inner(frames.lowerBound), inner(frames.upperBound)]
    var (rest, shown) = (inner(animator.restFrame), -1e9...1e9)
    if let remapped = precomp.remappedTime {
      view.sublayerTime = try animator.animate("sublayerTime", of: &view, by: remapped)
      rest = (view.sublayerTime ?? 0) * rate
    } else if ends.allSatisfy(\.isFinite) {
      shown = min(ends[0], ends[1])...max(ends[0], ends[1])
      if precomp.startFrame != 0 || precomp.stretch != 1 {
        view.timing = View.Timing(
          beginTime: frames.lowerBound / rate, speed: 1 / precomp.stretch,
          timeOffset: ends[0] / rate)
      }
    }
    let builder = LayerBuilder(in: translation, restFrame: rest, window: shown, depth: depth + 1)
    view.subviews = try builder.views(of: layers)
    return view.subviews.isEmpty ? [] : [view]
  }
}

extension View {
  /// The name goes to the view that has the layer's text, colour or image, so that a change finds those.
  fileprivate mutating func nameInnermost(_ name: String) {
    guard bounds.isEmpty, shape == nil, subviews.count == 1 else { return id = name }
    subviews[0].nameInnermost(name)
  }
}
