import Pixels

/// A painted picture, and where its canvas lies in it.
struct Painted {
  var bitmap: Bitmap
  let framing: Framing
  /// From the pixels to the window's points, if the picture shows the window.
  var toWindow: Affine?
}

extension Job {
  /// Chooses what to show and how large, paints it, and adds the outline, the background and the
  /// overlay.
  func draw() throws -> Painted {
    let (subject, canvas) = try subject(in: layOut())
    let painted =
      try options.trims == true
      ? paintTrimmed(subject, canvas: canvas) : paint(subject, canvas: canvas)
    var bitmap = painted.bitmap
    if let outline = options.outline, outline.width > 0 {
      let body = try body(of: subject, in: painted)
      bitmap = try timed(.finish) {
        try bitmap.dieCut(
          around: body, width: outline.width, color: outline.color, workers: workers)
      }
    }
    try timed(.finish) {
      if let background = options.background { bitmap = try bitmap.matted(on: background) }
    }
    if options.showsDebugOverlay {
      let overlay = DebugOverlay.view(
        of: subject.root, by: painted.framing.toPixels, bounds: bitmap.bounds.rect)
      try paint(Subject(root: overlay), framing: Framing(pixels: bitmap.bounds), onto: bitmap)
    }
    let toPixels = painted.framing.toPixels.translated(by: -bitmap.bounds.rect.origin)
    return Painted(
      bitmap: bitmap, framing: painted.framing,
      toWindow: options.view == nil ? toPixels.inverse : nil)
  }

  /// The picture without its shadows, which is what an outline goes around.
  private func body(of subject: Subject, in painted: Painted) throws -> Bitmap {
    guard let root = subject.root.withoutShadows() else { return painted.bitmap }
    let body = try Bitmap(
      painted.bitmap.bounds, colorSpace: painted.bitmap.colorSpace, budget: budget)
    try paint(Subject(root: root, path: subject.path), framing: painted.framing, onto: body)
    return body.paintedBounds.isEmpty ? painted.bitmap : body
  }

  private func paint(_ subject: Subject, canvas: Rect, options chosen: ExportOptions? = nil) throws
    -> Painted
  {
    let framing = try Framing(
      canvas, options: chosen ?? options, sceneScale: scene.scale, limits: limits)
    let bitmap = try Bitmap(framing.bounds, colorSpace: options.colorSpace ?? .sRGB, budget: nil)
    try paint(subject, framing: framing, onto: bitmap)
    return Painted(bitmap: bitmap, framing: framing)
  }

  /// Only pixels can tell where a cut-out ends. To fill a given size, what they show is painted
  /// again, larger.
  private func paintTrimmed(_ subject: Subject, canvas: Rect) throws -> Painted {
    let empty = RenderError(.scene, "there is nothing to trim to, because the picture is empty")
    guard options.hasOutputSize else {
      var painted = try paint(subject, canvas: canvas)
      let ink = painted.bitmap.paintedBounds
      guard !ink.isEmpty else { throw empty }
      painted.bitmap = try painted.bitmap.covering(
        ink.outset(x: options.border, y: options.border), budget: nil)
      return painted
    }
    var box = try extent(of: subject, within: canvas)
    var probe = options
    probe.fit = .contain
    for round in 0..<4 {
      guard !box.isEmpty else { throw empty }
      let painted = try paint(subject, canvas: box, options: probe)
      let toPixels = painted.framing.toPixels
      let ink = painted.bitmap.paintedBounds.rect
      guard !ink.isEmpty, let tighter = toPixels.inverse?.apply(to: ink).intersection(box) else {
        throw empty
      }
      if round == 3 || ink.outset(by: 0.99).contains(toPixels.apply(to: box)) {
        if options.fit != .cover { return painted }
        break
      }
      box = tighter
    }
    return try paint(subject, canvas: box)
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
