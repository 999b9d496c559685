import Pixels
import Rasterizing
import RenderTree

/// What an export shows, and how large. All frames of a movie share one, so nothing jumps.
struct Shot {
  private(set) var subject: Subject
  private(set) var framing: Framing
  /// What measuring found, where it was done in this very framing.
  private(set) var ink: Ink?
  /// The frame at which a movie starts. The frames before it follow the last.
  private(set) var firstFrame = 0
  /// The pixels of the output. Trimming that leaves the scale alone cuts them out of the framing's.
  private(set) var bounds: PixelRect

  /// Lays the scene out, and chooses what to show. With `moves`, it holds every frame.
  init(_ pipeline: Pipeline, moves: Bool) throws {
    let settings = pipeline.settings
    subject = try pipeline.subject(of: pipeline.layOut(), named: settings.view, moves: moves)

    let framer = Framer(subject: subject, pipeline: pipeline)
    let canvas = try framer.canvas()
    var measured: Ink?
    if settings.trims, settings.size.scale == nil {
      (framing, measured) = try framer.framing(filledByInkWithin: canvas)
    } else {
      framing = try framer.framing(of: canvas)
      if settings.trims || settings.timing.restsOnFirstFrame {
        measured = try Ink(of: subject, in: framing, pipeline: pipeline)
      }
    }
    bounds = framing.bounds
    guard let measured else { return }
    if settings.trims, settings.size.scale != nil {
      bounds = try measured.trimmedBounds().outset(x: settings.border, y: settings.border)
    }
    if measured.framing == framing { ink = measured }
    if settings.time == nil { firstFrame = measured.restingFrame }
  }
}

/// Works out which rectangle of a subject's plane fills the output.
private struct Framer {
  let subject: Subject
  let pipeline: Pipeline

  private var settings: ExportSettings { pipeline.settings }

  /// What shows before any trimming.
  func canvas() throws -> Rect {
    guard settings.view != nil || settings.showsOverflow else { return subject.frame }
    let painted = try extent(within: .everything)
    let box = subject.frame.union(painted)
    guard settings.view != nil else {
      let overflows = !painted.isEmpty && !subject.frame.outset(by: 1e-6).contains(painted)
      return overflows ? grownToPixels(box, from: subject.frame.origin) : subject.frame
    }
    let place = subject.path.place(id: subject.root.id)
    guard !box.isEmpty else {
      throw RenderError(.scene, "the view has no size and paints nothing", at: place)
    }
    if subject.root.isHidden {
      pipeline.warnings.append(Diagnostic("the view is hidden, so its picture is empty", at: place))
    }
    return grownToPixels(box, from: .zero)
  }

  func framing(of canvas: Rect) throws -> Framing {
    let asked = try framing(of: canvas, fit: settings.fit)
    guard settings.avoidsCutting, let crop = StoryCrop(asked) else { return asked }
    var cuts = false
    try pipeline.resolveMoments(of: subject, within: canvas) { tree in
      cuts = crop.cutsContent(of: tree)
      return !cuts
    }
    return cuts ? try framing(of: canvas, fit: .backdrop) : asked
  }

  /// Only pixels can tell where a cut-out ends. To fill a given size, what they show is measured
  /// again, larger. A frame may be painted three times: the picture takes one of those, and the body
  /// that an outline goes around may take another.
  func framing(filledByInkWithin canvas: Rect) throws -> (Framing, Ink?) {
    let paintsBody = settings.outline.width > 0 && subject.root.withoutShadows() != nil
    var box = try extent(within: canvas)
    if try isFilledInMotion(box) { return (try framing(of: box), nil) }
    var ink: Ink?
    for _ in 0..<(paintsBody ? 1 : 2) {
      guard !box.isEmpty else { throw Ink.nothingToTrim }
      let probe = try Ink(of: subject, in: framing(of: box, fit: .contain), pipeline: pipeline)
      let (pixels, toPixels) = (try probe.trimmedBounds().rect, probe.framing.toPixels)
      ink = probe
      if pixels.outset(by: 0.99).contains(toPixels.apply(to: box)) { break }
      box = toPixels.inverse?.apply(to: pixels).intersection(box) ?? .zero
    }
    return (try framing(of: box), ink)
  }

  private func framing(of canvas: Rect, fit: ExportOptions.Fit) throws -> Framing {
    try Framing(canvas, fit: fit, settings: settings, limits: pipeline.limits)
  }

  /// A clip that leaves nothing to trim need not be decoded before its encoder starts.
  private func isFilledInMotion(_ box: Rect) throws -> Bool {
    guard subject.motion != nil, !settings.timing.restsOnFirstFrame else { return false }
    var fills = false
    try pipeline.resolveMoments(of: subject, within: box) { tree in
      fills = tree.fills(box)
      return false
    }
    return fills
  }

  /// The box around all that the subject may paint at any moment.
  private func extent(within visible: Rect) throws -> Rect {
    var box = Rect.zero
    try pipeline.resolveMoments(of: subject, within: visible) { tree in
      box = box.union(tree.frame.intersection(visible))
      return true
    }
    return box
  }

  /// Where the scale is given, growing to whole pixels keeps a view's own edges sharp.
  private func grownToPixels(_ box: Rect, from corner: Point) -> Rect {
    guard let scale = settings.size.scale else { return box }
    let pixels = PixelRect(covering: Affine(scale: scale).apply(to: box.offset(by: -corner)))
    return Affine(scale: 1 / scale).apply(to: pixels.rect).offset(by: corner)
  }
}
