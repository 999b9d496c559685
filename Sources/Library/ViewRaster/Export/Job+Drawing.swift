import Pixels

extension Job {
  /// Chooses what to show and how large, paints it, and adds the outline, the background and the
  /// overlay.
  func draw() throws -> Bitmap {
    let (subject, canvas) = try subject(in: layOut())
    var (bitmap, toPixels) =
      try options.trims == true
      ? paintTrimmed(subject, canvas: canvas) : paint(subject, canvas: canvas)
    try timed(.finish) {
      if let outline = options.outline, outline.width > 0 {
        let edge = try bitmap.outline(
          width: outline.width, color: outline.color, budget: budget, workers: workers)
        Canvas(edge).draw(bitmap)
        bitmap = edge
      }
      if let background = options.background { bitmap = try bitmap.matted(on: background) }
    }
    if options.showsDebugOverlay {
      let overlay = DebugOverlay.view(of: subject.root, by: toPixels, bounds: bitmap.bounds.rect)
      try paint(Subject(root: overlay), framing: Framing(pixels: bitmap.bounds), onto: bitmap)
    }
    return bitmap
  }

  private func subject(in placed: PlacedScene) throws -> (Subject, canvas: Rect) {
    guard let name = options.view else { return (Subject(root: placed.root), placed.canvas) }
    let entry = try Inspection(root: placed.root, canvas: placed.canvas).entry(name)
    var view = entry.view
    if view.isHidden {
      warnings.append(
        Diagnostic(
          "the view is hidden, so its picture is empty", at: entry.steps.place(id: view.id)))
    }
    view.anchorPoint = .zero
    view.center = .zero
    view.zPosition = 0
    view.transform = options.isAsPlaced ? entry.absoluteTransform : .identity
    let subject = Subject(root: view, path: entry.steps)
    let box = try extent(of: subject, within: .everything).union(
      options.isAsPlaced ? entry.frameInWindow : view.frame)
    guard !box.isEmpty else {
      throw RenderError(
        .scene, "the view has no size and paints nothing", at: entry.steps.place(id: view.id))
    }
    guard !options.hasOutputSize else { return (subject, box) }
    // Growing to whole pixels keeps the view's own edges on the grid.
    let scale = options.scale ?? scene.scale
    return (
      subject,
      Affine(scale: 1 / scale).apply(
        to: PixelRect(covering: Affine(scale: scale).apply(to: box)).rect)
    )
  }

  private func paint(_ subject: Subject, canvas: Rect, options chosen: ExportOptions? = nil) throws
    -> (Bitmap, Affine)
  {
    let framing = try Framing(
      canvas, options: chosen ?? options, sceneScale: scene.scale, limits: limits)
    let bitmap = try Bitmap(framing.bounds, budget: nil)
    try paint(subject, framing: framing, onto: bitmap)
    return (bitmap, framing.toPixels)
  }

  /// Only pixels can tell where a cut-out ends. To fill a given size, what they show is painted
  /// again, larger.
  private func paintTrimmed(_ subject: Subject, canvas: Rect) throws -> (Bitmap, Affine) {
    let empty = RenderError(.scene, "there is nothing to trim to, because the picture is empty")
    guard options.hasOutputSize else {
      let (bitmap, toPixels) = try paint(subject, canvas: canvas)
      let painted = bitmap.paintedBounds
      guard !painted.isEmpty else { throw empty }
      return (
        try bitmap.covering(painted.outset(x: options.border, y: options.border), budget: nil),
        toPixels
      )
    }
    var box = try extent(of: subject, within: canvas)
    var probe = options
    probe.fit = .contain
    for round in 0..<4 {
      guard !box.isEmpty else { throw empty }
      let (bitmap, toPixels) = try paint(subject, canvas: box, options: probe)
      let painted = bitmap.paintedBounds
      guard !painted.isEmpty,
        let tighter = toPixels.inverse?.apply(to: painted.rect).intersection(box)
      else {
        throw empty
      }
      if round == 3 || painted.rect.outset(by: 0.99).contains(toPixels.apply(to: box)) {
        if options.fit != .cover { return (bitmap, toPixels) }
        break
      }
      box = tighter
    }
    return try paint(subject, canvas: box)
  }
}
