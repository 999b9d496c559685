import Codecs
import Pixels

/// The finished pictures of an export: painted, cropped, and with their outline, backdrop,
/// background and overlay.
final class Frames {
  let pipeline: Pipeline
  let shot: Shot
  /// The one picture of a still, whose images are decoded. It may be yet to be painted.
  private(set) var still: BandedPicture?
  private let camera: Camera
  private var last: Bitmap?

  private var settings: ExportSettings { pipeline.settings }

  /// Whether a change to one pixel may show in others, once the picture is finished.
  private var spreadsChanges: Bool {
    settings.outline.width > 0 || settings.showsDebugOverlay || shot.framing.hasBackdrop
  }

  /// Without `asMovie`, it prepares the model values, or the moment that the settings name.
  init(_ pipeline: Pipeline, asMovie: Bool) throws {
    self.pipeline = pipeline
    let time = pipeline.settings.time
    shot = try Shot(pipeline, moves: asMovie || time != nil)
    camera = Camera(on: shot.subject, framing: shot.framing, pipeline: pipeline)
    guard !asMovie || time != nil else { return }
    let root = try pipeline.sample(shot.subject, at: time)
    let picture = try shot.ink?.still.map(BandedPicture.init) ?? camera.picture(of: root, at: time)
    let isFinished =
      !spreadsChanges && settings.background.alpha == 0 && shot.bounds == picture.bounds
    still =
      isFinished
      ? picture
      : BandedPicture(try finish(picture.whole(budget: pipeline.budget), of: root, at: time))
  }

  /// The second of the scene that a frame of the movie shows.
  func time(ofFrame index: Int, among count: Int) -> Double {
    settings.time ?? Double((index + shot.firstFrame) % count) / settings.fps
  }

  /// The frames of the scene, or its one moment. `didDraw` is told of each that is painted.
  func movie(didDraw: Renderer.Progress?) throws -> Movie {
    let count = try still == nil ? shot.subject.motion?.frameCount() ?? 1 : 1
    return Movie(bounds: shot.bounds, count: count, rate: settings.fps) { [self] index in
      defer { didDraw?(index + 1, count) }
      guard let still else { return try frame(at: time(ofFrame: index, among: count)) }
      return Movie.Frame(try still.whole(budget: pipeline.budget), changed: shot.bounds)
    }
  }

  func picture(of bitmap: Bitmap) throws(RenderError) -> Picture {
    let toPixels = shot.framing.toPixels.translated(by: -bitmap.bounds.rect.origin)
    return Picture(
      bitmap: bitmap, toWindow: settings.view == nil ? toPixels.inverse : nil,
      warnings: try pipeline.checkedWarnings())
  }

  private func frame(at time: Double) throws -> Movie.Frame {
    let root = try pipeline.sample(shot.subject, at: time)
    let (painted, changed) = try camera.repaint(root, at: time)
    if changed.isEmpty, !spreadsChanges, let last { return Movie.Frame(last, changed: .zero) }
    last = nil
    let bitmap = try finish(painted, of: root, at: time)
    last = bitmap
    return Movie.Frame(
      bitmap, changed: spreadsChanges ? shot.bounds : changed.intersection(shot.bounds))
  }

  /// Finishing leaves `painted` as it is.
  private func finish(_ painted: Bitmap, of root: View, at time: Double?) throws -> Bitmap {
    try pipeline.stopwatch.time(.finish) {
      var bitmap = try painted.covering(shot.bounds, budget: nil)
      if settings.outline.width > 0 {
        bitmap = try bitmap.dieCut(
          around: body(of: root, at: time) ?? bitmap, width: settings.outline.width,
          color: settings.outline.color, workers: pipeline.workers)
      }
      if shot.framing.hasBackdrop {
        let picture = shot.framing.toPixels.apply(to: shot.framing.canvas)
        bitmap = try bitmap.overBlurredCopy(
          of: picture, mattedOn: settings.background, budget: pipeline.budget)
      } else if settings.background.alpha > 0 {
        bitmap = try bitmap.matted(on: settings.background)
      }
      guard settings.showsDebugOverlay else { return bitmap }
      let overlay = DebugOverlay.view(
        of: root, by: shot.framing.toPixels, bounds: bitmap.bounds.rect)
      let marked = try bitmap.copied()
      try pipeline.displayList(of: overlay, at: ViewPath(), in: Framing(pixels: bitmap.bounds))
        .paint(on: marked, budget: pipeline.budget)
      return marked
    }
  }

  /// The picture without its shadows, which is what an outline goes around. Nil if that is the
  /// picture itself, or nothing.
  private func body(of root: View, at time: Double?) throws -> Bitmap? {
    guard let plain = root.withoutShadows() else { return nil }
    let body = try camera.picture(of: plain, at: time).whole(budget: pipeline.budget)
    return body.paintedBounds.isEmpty
      ? nil : try body.covering(shot.bounds, budget: pipeline.budget)
  }
}

extension View {
  /// Gives nil if the tree has no shadow.
  func withoutShadows() -> View? {
    let changed = subviews.map { $0.withoutShadows() }
    guard shownShadow != nil || changed.contains(where: { $0 != nil }) else { return nil }
    var view = self
    view.shadow = nil
    view.subviews = zip(subviews, changed).map { $1 ?? $0 }
    return view
  }
}
