import Budgeting
import ViewTree

/// A tree that has been laid out, with all that moves in it. It gives the tree as it shows at any
/// time, at a cost that follows only what moves then.
package struct Timeline {
  /// What tells how an image plays. It gives nil for a still.
  package typealias Playbacks = (Image) throws(RenderError) -> Playback?

  /// The clocks of the root's ancestors, from the outermost in.
  let outerClocks: [Clock]
  let playbacks: Playbacks
  private(set) var root: Mover?
  private var model: View
  private let playsAnimations: Bool
  private var clockNumbers: [Nesting: Int] = [:]

  private struct Nesting: Hashable {
    let outer: Int
    let clock: Clock
  }

  /// What a view has from its ancestors.
  private struct Inheritance {
    /// Whether one of them has animations.
    var isCarried = false
    var clockNumber = 0
  }

  /// `path` is where the tree lies in its scene, and `ancestors` are the timings above it.
  package init(
    _ view: View, at path: ViewPath = ViewPath(), under ancestors: [View.Timing] = [],
    playsAnimations: Bool = true, budget: Budget, playbacks: @escaping Playbacks
  ) throws(RenderError) {
    (outerClocks, self.playbacks) = (ancestors.map(Clock.init), playbacks)
    (model, self.playsAnimations) = (view, playsAnimations)
    var (prepared, place) = (view, path)
    root = try prepare(&prepared, at: &place, from: Inheritance(), budget: budget)
    model = prepared
  }

  /// Whether it looks the same at every time.
  package var isStill: Bool { root == nil && outerClocks.isEmpty }

  /// The tree as it shows, some seconds after the start. A view outside its span is hidden.
  package func view(at time: Double, budget: Budget) throws(RenderError) -> View {
    var view = model
    guard let own = outerClocks.reduce(time, { $0.flatMap($1.time) }) else {
      view.isHidden = true
      return view
    }
    if let root { try present(&view, by: root, at: own, budget: budget) }
    return view
  }

  private func present(_ view: inout View, by mover: Mover, at outer: Double, budget: Budget)
    throws(RenderError)
  {
    guard let time = mover.clock.map({ $0.time(at: outer) }) ?? outer else {
      view.isHidden = true
      return
    }
    // A key that reaches into a subview wins over that view's own, unless it needs their time first.
    if mover.remapsTime { try animate(&view, by: mover, at: time, budget: budget) }
    let remapped = view.sublayerTime ?? time
    for (step, inner) in mover.inner {
      try view.change(at: step) { view throws(RenderError) in
        try present(&view, by: inner, at: step < 0 ? time : remapped, budget: budget)
      }
    }
    if let reel = try mover.reel(by: playbacks) {
      view.image?.playing = Image.Cue(
        time: reel.moment(at: time), player: mover.image?.video, clock: mover.clockNumber)
    }
    if !mover.remapsTime { try animate(&view, by: mover, at: time, budget: budget) }
  }

  private func animate(_ view: inout View, by mover: Mover, at time: Double, budget: Budget)
    throws(RenderError)
  {
    guard !mover.tracks.isEmpty else { return }
    try budget.spend(mover.cost, on: .motion)
    var presentation = Presentation(view)
    for track in mover.tracks { track.apply(to: &presentation, at: time) }
    view = presentation.view
  }

  private mutating func prepare(
    _ view: inout View, at path: inout ViewPath, from outer: Inheritance, budget: Budget
  ) throws(RenderError) -> Mover? {
    let animations = playsAnimations ? view.animations : []
    var own = outer
    own.isCarried = outer.isCarried || !animations.isEmpty
    guard own.isCarried || !view.isHidden else { return nil }
    let steps = view.innerSteps
    guard !steps.isEmpty || !animations.isEmpty || view.timing != nil || view.image != nil else {
      return nil
    }
    let mover = Mover(of: view, at: path)
    if let clock = mover.clock {
      let nesting = Nesting(outer: outer.clockNumber, clock: clock)
      own.clockNumber = clockNumbers[nesting] ?? clockNumbers.count + 1
      clockNumbers[nesting] = own.clockNumber
    }
    mover.clockNumber = own.clockNumber
    mover.isSilent = view.isHidden && !animations.mayReveal
    if let image = view.image {
      if own.isCarried { view.image?.isCarried = true }
      mover.image = image
      let mayNeverShow = own.clockNumber > 0 || image.video != nil
      if !mayNeverShow, try mover.reel(by: playbacks) == nil { mover.image = nil }
    }
    do {
      if !animations.isEmpty { try addTracks(of: view, to: mover, budget: budget) }
    } catch {
      let place = path.place(of: error.diagnostic.place, id: view.id)
      throw RenderError(error.kind, error.diagnostic.message, at: place)
    }
    for step in steps {
      path.steps.append(step)
      try view.change(at: step) { inner throws(RenderError) in
        let found = try prepare(&inner, at: &path, from: own, budget: budget)
        if let found { mover.inner.append((step, found)) }
      }
      path.steps.removeLast()
    }
    return mover.isStill ? nil : mover
  }

  private func addTracks(of view: View, to mover: Mover, budget: Budget) throws(RenderError) {
    // A key deep in a list copies the list.
    let parts =
      view.subviews.count + view.drawing.count + view.filters.count
      + (view.shape?.path.segments.count ?? 0) / 10
    let copying = view.animations.keyCount * 100 * Double(parts + (view.text?.runs.count ?? 0))
    try budget.spend(view.animations.keyCount * 20_000 + copying, on: .motion)
    mover.tracks = try Track.tracks(view.animations, of: view)
    mover.cost = mover.tracks.reduce(copying) { $0 + $1.cost }
  }
}

extension [View.Animation] {
  fileprivate var keyCount: Double { reduce(0) { $0 + 1 + $1.animations.keyCount } }

  fileprivate var mayReveal: Bool {
    contains { $0.keyPath?.foldedName.hasSuffix("hidden") ?? $0.animations.mayReveal }
  }
}
