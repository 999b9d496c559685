import Motion
import Pixels

extension Job {
  /// What to show, and the part of its superview's plane that the picture covers.
  func subject(in placed: PlacedScene, moves: Bool) throws -> (Subject, canvas: Rect) {
    if let name = options.view { return try view(named: name, in: placed, moves: moves) }
    let subject = Subject(root: placed.root, motion: moves ? try action(of: placed.root) : nil)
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

  private func view(named name: String, in placed: PlacedScene, moves: Bool) throws -> (
    Subject, canvas: Rect
  ) {
    let inspection = Inspection(root: placed.root, canvas: placed.canvas)
    let entry = try inspection.entry(name)
    let place = entry.steps.place(id: entry.view.id)
    if entry.view.isHidden {
      warnings.append(Diagnostic("the view is hidden, so its picture is empty", at: place))
    }
    var subject = Subject(root: entry.view, path: entry.steps)
    if !options.isAsPlaced { subject.root.transform = .identity }
    if moves { subject.motion = try action(of: subject.root, at: entry.steps) }
    subject.place = placing(
      of: entry, in: inspection, moves: moves && !entry.view.animations.isEmpty)
    let frame = options.isAsPlaced ? entry.frameInWindow : Rect(size: entry.view.bounds.size)
    let box = try extent(of: subject, within: .everything).union(frame)
    guard !box.isEmpty else {
      throw RenderError(.scene, "the view has no size and paints nothing", at: place)
    }
    return (subject, canvas(around: box, keepingOnGrid: .zero))
  }

  /// Makes a view a root, in the window's coordinates or with its corner at the origin. Its own
  /// animations move it from there, and those of its ancestors play no part.
  private func placing(of entry: Inspection.Entry, in inspection: Inspection, moves: Bool) -> (
    inout View
  ) -> Void {
    let isAsPlaced = options.isAsPlaced
    let superview = inspection.views.first {
      $0.steps.steps == entry.steps.steps.dropLast() && $0.steps != entry.steps
    }
    let corner = Projection(Affine(translation: -entry.view.untransformedFrame.origin))
    let space = isAsPlaced ? superview?.view.subviewSpace : nil
    let outer = isAsPlaced ? superview?.toWindow ?? Projection(.identity) : corner
    return { view in
      let moved = Projection(flattening: view.placement(in: space ?? SubviewSpace())).then(outer)
      view.transform = moves ? moved.transform : isAsPlaced ? entry.absoluteTransform : .identity
      view.anchorPoint = .zero
      view.center = .zero
      view.zPosition = 0
    }
  }

  /// Where the scale is given, growing to whole pixels keeps a view's own edges sharp.
  private func canvas(around box: Rect, keepingOnGrid corner: Point) -> Rect {
    guard !options.hasOutputSize else { return box }
    let scale = options.scale ?? scene.scale
    let pixels = PixelRect(covering: Affine(scale: scale).apply(to: box.offset(by: -corner)))
    return Affine(scale: 1 / scale).apply(to: pixels.rect).offset(by: corner)
  }
}
