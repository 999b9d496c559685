import Pixels

extension Job {
  /// One picture: of the model values, or of the moment that the options name.
  func draw() throws -> Picture {
    let shot = try composeShot(moves: options.time != nil)
    let root = try tree(of: shot.subject, at: options.time)
    let bitmap = try finish(shot.painted ?? paint(root, in: shot), of: root, in: shot)
    return picture(bitmap, of: shot, warnings: [])
  }

  func picture(_ bitmap: Bitmap, of shot: Shot, warnings: [Diagnostic]) -> Picture {
    let toPixels = shot.framing.toPixels.translated(by: -bitmap.bounds.rect.origin)
    return Picture(
      bitmap: bitmap, toWindow: options.view == nil ? toPixels.inverse : nil, warnings: warnings)
  }

  /// Crops a painted tree, and adds the outline, the background and the overlay. It leaves
  /// `painted` as it is.
  func finish(_ painted: Bitmap, of root: View, in shot: Shot) throws -> Bitmap {
    var bitmap = try painted.covering(shot.bounds, budget: nil)
    if let outline = options.outline, outline.width > 0 {
      let body = try body(of: root, in: shot) ?? bitmap
      bitmap = try timed(.finish) {
        try bitmap.dieCut(
          around: body, width: outline.width, color: outline.color, workers: workers)
      }
    }
    try timed(.finish) {
      if let background = options.background { bitmap = try bitmap.matted(on: background) }
    }
    guard options.showsDebugOverlay else { return bitmap }
    let overlay = DebugOverlay.view(of: root, by: shot.framing.toPixels, bounds: bitmap.bounds.rect)
    let marked = try bitmap.copied()
    try paint(overlay, at: ViewPath(), framing: Framing(pixels: bitmap.bounds), onto: marked)
    return marked
  }

  /// The picture without its shadows, which is what an outline goes around. Nil if that is the
  /// picture itself, or nothing.
  private func body(of root: View, in shot: Shot) throws -> Bitmap? {
    guard let plain = root.withoutShadows() else { return nil }
    let body = try Bitmap(shot.bounds, colorSpace: colorSpace, budget: budget)
    try paint(plain, at: shot.subject.path, framing: shot.framing, onto: body)
    return body.paintedBounds.isEmpty ? nil : body
  }
}

extension View {
  /// Nil if the tree has no shadow.
  fileprivate func withoutShadows() -> View? {
    let changed = subviews.map { $0.withoutShadows() }
    guard shownShadow != nil || changed.contains(where: { $0 != nil }) else { return nil }
    var view = self
    view.shadow = nil
    view.subviews = zip(subviews, changed).map { $1 ?? $0 }
    return view
  }
}
