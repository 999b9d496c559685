import ViewTree

/// What moves in one view, or in those that it holds.
final class Mover {
  /// How a file plays in a view.
  struct Reel {
    let playback: Playback
    let part: ClosedRange<Double>
    let clock: Clock

    init(_ playback: Playback, as video: Image.Video?) {
      self.playback = playback
      part = Clock.part(from: video?.start ?? 0, to: video?.end, ofFileLasting: playback.duration)
      clock = Clock(playing: part, plays: video.map { $0.loops ? 0 : 1 } ?? playback.plays)
    }

    /// The start of the frame that shows at the view's time.
    func moment(at time: Double) -> Double {
      // A loop whose length was rounded up still begins again on time.
      let slack = playback.starts.isEmpty ? 0 : Playback.slack / 2
      let inFile = clock.time(at: time + slack) ?? part.lowerBound
      return playback.moment(at: max(part.lowerBound, inFile - slack), of: part)
    }
  }

  let path: ViewPath
  let id: String?
  let clock: Clock?
  /// Movers have the same number if all clocks down to theirs are equal.
  var clockNumber = 0
  var tracks: [Track] = []
  /// The steps that one frame of its tracks takes.
  var cost = 0.0
  /// An image that may move. Its file is opened only when it is needed.
  var image: Image?
  /// Whether its subviews have their time from `sublayerTime`, and so no span and no sound.
  let remapsTime: Bool
  /// Whether it, and so all that it holds, is hidden at every time.
  var isSilent = false
  /// The movers inside, by their steps in a `ViewPath`.
  var inner: [(step: Int, mover: Mover)] = []
  private var knownReel: Reel??

  init(of view: View, at path: ViewPath) {
    (self.path, id, clock) = (path, view.id, view.timing.map(Clock.init))
    remapsTime = view.sublayerTime != nil
  }

  var isStill: Bool { clock == nil && tracks.isEmpty && image == nil && inner.isEmpty }

  /// Gives nil for a still.
  func reel(by playbacks: Timeline.Playbacks) throws(RenderError) -> Reel? {
    guard let image else { return nil }
    if let knownReel { return knownReel }
    do {
      let reel = try playbacks(image).map { Reel($0, as: image.video) }
      knownReel = .some(reel)
      return reel
    } catch {
      throw RenderError(error.kind, error.diagnostic.message, at: path.place(of: image.key, id: id))
    }
  }
}
