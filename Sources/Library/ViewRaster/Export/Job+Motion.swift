import Codecs
import Motion
import Pixels

extension Job {
  /// Prepares all that moves in a tree.
  func action(of root: View, at path: ViewPath = ViewPath()) throws -> Action {
    let timeline = try timed(.layout) {
      try Timeline(root, at: path, budget: budget, playbacks: content.playback)
    }
    return Action(
      timeline: timeline, rate: options.fps ?? ExportOptions.defaultFPS,
      duration: options.duration ?? scene.duration ?? timeline.duration)
  }

  /// The times that the framing has to hold: those of all frames, and that of a still.
  func moments(of subject: Subject) throws -> [Double?] {
    guard let action = subject.motion, !action.timeline.isStill else { return [nil] }
    let frames = (0..<(try action.frameCount(within: limits))).map { Double($0) / action.rate }
    return frames + [options.time].compactMap { $0 }
  }

  /// The subject as it shows at a time, which starts a new frame with a budget of its own.
  func tree(of subject: Subject, at time: Double?) throws -> View {
    var root = subject.root
    if let time, let timeline = subject.motion?.timeline {
      beginMoment()
      root = try timed(.layout) { try timeline.view(at: time, budget: budget) }
    }
    subject.place(&root)
    return root
  }

  /// The frames of the scene, or the one at the options' time.
  func movie() throws -> (Movie, Shot) {
    let shot = try composeShot(moves: true)
    guard let action = shot.subject.motion else { throw RenderError(.system, "nothing moves") }
    let count = options.time == nil ? try action.frameCount(within: limits) : 1
    let repainter = try makeRepainter(for: shot.framing)
    let spreads = options.outline?.width ?? 0 > 0 || options.showsDebugOverlay
    var last: Bitmap?
    var movie = Movie(bounds: shot.bounds, count: count, rate: action.rate) { [self] index in
      let root = try tree(of: shot.subject, at: options.time ?? Double(index) / action.rate)
      let changed = try repaint(root, in: shot, by: repainter)
      didDraw?(index + 1, count)
      if changed.isEmpty, !spreads, let last { return Movie.Frame(last, changed: .zero) }
      last = nil
      let bitmap = try finish(repainter.picture, of: root, in: shot)
      last = bitmap
      return Movie.Frame(bitmap, changed: spreads ? shot.bounds : changed.intersection(shot.bounds))
    }
    movie.plays = options.loop ?? 0
    return (movie, shot)
  }
}
