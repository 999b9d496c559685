import Budgeting
import ViewTree

extension Timeline {
  /// The sounds of the videos that play in the first seconds. A video that two views show in the
  /// same way is heard once.
  package func voices(within seconds: Double, budget: Budget) throws(RenderError) -> [Voice] {
    var voices: [Voice] = []
    try visit(within: seconds, budget: budget) { mover, passages throws(RenderError) in
      guard let audio = mover.image?.video?.audio, let reel = try mover.reel(by: playbacks)
      else { return }
      voices.append(try Voice(audio, on: reel.clock, during: passages, budget: budget))
    }
    return voices.filter { !$0.passages.isEmpty }.distinct
  }

  /// When each timed view shows in the first seconds, and when each other view's video plays.
  package func spans(within seconds: Double, budget: Budget) throws(RenderError)
    -> [ViewPath: [Range<Double>]]
  {
    var spans: [ViewPath: [Range<Double>]] = [:]
    try visit(within: seconds, budget: budget) { mover, passages throws(RenderError) in
      if mover.clock != nil {
        spans[mover.path] = passages.joinedSpans
      } else if mover.image?.video != nil, let clock = try mover.reel(by: playbacks)?.clock {
        let playing = try clock.passages(in: passages, budget: budget).filter { $0.rate != 0 }
        spans[mover.path] = playing.joinedSpans
      }
    }
    return spans
  }

  /// Gives each mover that is not hidden, with the passages of its own time.
  private func visit(
    within seconds: Double, budget: Budget, _ body: (Mover, [Passage]) throws(RenderError) -> Void
  ) throws(RenderError) {
    func visit(_ mover: Mover, during outer: [Passage]) throws(RenderError) {
      guard !mover.isSilent else { return }
      let own = try mover.clock?.passages(in: outer, budget: budget) ?? outer
      try body(mover, own)
      for (_, inner) in mover.inner where !mover.remapsTime { try visit(inner, during: own) }
    }
    var passages = [Passage(0..<max(0, seconds))]
    for clock in outerClocks { passages = try clock.passages(in: passages, budget: budget) }
    if let root { try visit(root, during: passages) }
  }
}

extension Voice {
  /// A scene's `audio` in the first seconds of an export.
  package init(
    _ audio: Scene.Audio, ofFileLasting length: Double, within seconds: Double, budget: Budget
  )
    throws(RenderError)
  {
    let part = Clock.part(from: audio.start, to: audio.end, ofFileLasting: length)
    let clock = Clock(playing: part, plays: audio.loops ? 0 : 1, from: audio.beginTime)
    try self.init(audio, on: clock, during: [Passage(0..<max(0, seconds))], budget: budget)
  }

  fileprivate init(_ audio: Scene.Audio, on clock: Clock, during outer: [Passage], budget: Budget)
    throws(RenderError)
  {
    self.init(
      audio, passages: try clock.passages(in: outer, budget: budget).filter { $0.rate != 0 })
  }
}
