import Budgeting
import ViewTree

/// A tree that has been laid out, with all that moves in it. It gives the tree as it shows at any
/// time, at a cost that follows only what moves.
package struct Timeline: Sendable {
  /// What tells how an image plays. It gives nil for a still.
  package typealias Playbacks = (Image) throws(RenderError) -> Playback?

  /// A video whose sound is to be heard, if it has any.
  package private(set) var audible: [Image.Video] = []
  /// The seconds until everything has played once.
  package private(set) var duration: Double = 0
  private var model: View
  private var movers: Mover?
  private var cost: Double = 0

  /// A view that moves, or that holds one.
  private struct Mover: Sendable {
    var tracks: [Track] = []
    var playback: Playback?
    /// The movers inside, by their steps in a `ViewPath`.
    var inner: [(step: Int, mover: Mover)] = []
  }

  /// `path` is where the tree lies in its scene, for messages.
  package init(_ root: View, at path: ViewPath = ViewPath(), budget: Budget, playbacks: Playbacks)
    throws(RenderError)
  {
    var prepared = root
    var place = path
    model = root
    movers = try prepare(&prepared, at: &place, isCarried: false, budget: budget, playbacks)
    model = prepared
  }

  /// Whether it looks the same at every time.
  package var isStill: Bool { movers == nil }

  /// The tree as it shows, some seconds after the start.
  package func view(at time: Double, budget: Budget) throws(RenderError) -> View {
    try budget.spend(cost, on: .motion)
    var root = model
    if let movers { Self.present(&root, by: movers, at: time) }
    return root
  }

  private static func present(_ view: inout View, by mover: Mover, at time: Double) {
    for (step, inner) in mover.inner {
      view.change(at: step) { present(&$0, by: inner, at: time) }
    }
    if let playback = mover.playback {
      let video = view.image?.video
      view.image?.moment = playback.moment(
        after: time, from: video?.start ?? 0, loops: video?.loops)
    }
    guard !mover.tracks.isEmpty else { return }
    var presentation = Presentation(view)
    for track in mover.tracks { track.apply(to: &presentation, at: time) }
    view = presentation.view
  }

  /// `isCarried` tells whether an ancestor has animations.
  private mutating func prepare(
    _ view: inout View, at path: inout ViewPath, isCarried: Bool, budget: Budget,
    _ playbacks: Playbacks
  ) throws(RenderError) -> Mover? {
    let isCarried = isCarried || !view.animations.isEmpty
    guard isCarried || !view.isHidden else { return nil }
    if isCarried, view.image != nil { view.image?.isCarried = true }
    var mover = Mover()
    do {
      mover.tracks = try tracks(of: view, budget: budget)
      mover.playback = try view.image.flatMap { image throws(RenderError) in
        try playback(of: image, playbacks)
      }
    } catch {
      let place = path.place(of: error.diagnostic.place, id: view.id)
      throw RenderError(error.kind, error.diagnostic.message, at: place)
    }
    for step in view.innerSteps {
      path.steps.append(step)
      try view.change(at: step) { inner throws(RenderError) in
        let found = try prepare(&inner, at: &path, isCarried: isCarried, budget: budget, playbacks)
        if let found { mover.inner.append((step, found)) }
      }
      path.steps.removeLast()
    }
    return mover.tracks.isEmpty && mover.playback == nil && mover.inner.isEmpty ? nil : mover
  }

  private mutating func tracks(of view: View, budget: Budget) throws(RenderError) -> [Track] {
    guard !view.animations.isEmpty else { return [] }
    // A key deep in a list copies the list.
    let parts = view.subviews.count + view.drawing.count + view.filters.count
    let copying = view.animations.keyCount * 100 * Double(parts + (view.text?.runs.count ?? 0))
    try budget.spend(view.animations.keyCount * 20_000 + copying, on: .motion)
    let tracks = try Track.tracks(view.animations, of: view)
    cost += tracks.reduce(copying) { $0 + $1.cost }
    duration = tracks.reduce(duration) { max($0, $1.timing.end) }
    return tracks
  }

  private mutating func playback(of image: Image, _ playbacks: Playbacks) throws(RenderError)
    -> Playback?
  {
    do {
      guard let playback = try playbacks(image) else { return nil }
      duration = max(duration, playback.duration - (image.video?.start ?? 0))
      if let video = image.video, !video.isMuted { audible.append(video) }
      return playback
    } catch {
      throw error.located(at: image.key)
    }
  }
}

extension [View.Animation] {
  fileprivate var keyCount: Double { reduce(0) { $0 + 1 + $1.animations.keyCount } }
}
