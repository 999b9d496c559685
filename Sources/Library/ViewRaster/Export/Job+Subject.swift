import Pixels

/// The tree that an export shows.
struct Subject {
  var root: View
  /// Where `root` lies in the scene, for messages.
  var path = ViewPath()
}

extension Job {
  /// What to show, and the part of its superview's plane that the picture covers.
  func subject(in placed: PlacedScene) throws -> (Subject, canvas: Rect) {
    if let name = options.view { return try view(named: name, in: placed) }
    let subject = Subject(root: placed.root)
    let isSticker = options.trims == true || options.preset?.trims == true
    guard isSticker, scene.size == nil, options.size == nil else { return (subject, placed.canvas) }
    // Only a window cuts a sticker. The root's frame does not.
    let painted = try extent(of: subject, within: .everything)
    if painted.isEmpty || placed.canvas.outset(by: 1e-6).contains(painted) {
      return (subject, placed.canvas)
    }
    return (
      subject, canvas(around: placed.canvas.union(painted), keepingOnGrid: placed.canvas.origin)
    )
  }

  private func view(named name: String, in placed: PlacedScene) throws -> (Subject, canvas: Rect) {
    let entry = try Inspection(root: placed.root, canvas: placed.canvas).entry(name)
    var view = entry.view
    let place = entry.steps.place(id: view.id)
    if view.isHidden {
      warnings.append(Diagnostic("the view is hidden, so its picture is empty", at: place))
    }
    view.anchorPoint = .zero
    view.center = .zero
    view.zPosition = 0
    view.transform = options.isAsPlaced ? entry.absoluteTransform : .identity
    let subject = Subject(root: view, path: entry.steps)
    let frame = options.isAsPlaced ? entry.frameInWindow : view.frame
    let box = try extent(of: subject, within: .everything).union(frame)
    guard !box.isEmpty else {
      throw RenderError(.scene, "the view has no size and paints nothing", at: place)
    }
    return (subject, canvas(around: box, keepingOnGrid: .zero))
  }

  /// Where the scale is given, growing to whole pixels keeps a view's own edges sharp.
  private func canvas(around box: Rect, keepingOnGrid corner: Point) -> Rect {
    guard !options.hasOutputSize else { return box }
    let scale = options.scale ?? scene.scale
    let pixels = PixelRect(covering: Affine(scale: scale).apply(to: box.offset(by: -corner)))
    return Affine(scale: 1 / scale).apply(to: pixels.rect).offset(by: corner)
  }
}
