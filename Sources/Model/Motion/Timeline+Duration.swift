import ViewTree

extension Timeline {
  /// When things in a subtree are over, in its superview's time.
  private struct Ends {
    /// The last video or timed view. A loop never ends.
    var stated: Double?
    /// Everything, once it has played once.
    var once: Double?

    mutating func add(_ other: Ends) {
      stated = [stated, other.stated].compactMap { $0 }.max()
      once = [once, other.once].compactMap { $0 }.max()
    }

    func seen(through clock: Clock) -> Ends {
      Ends(
        stated: clock.end ?? stated.flatMap(clock.outerTime),
        once: clock.firstEnd ?? once.flatMap(clock.outerTime))
    }
  }

  /// The seconds until the last video or timed view ends, or else until all has played once. It
  /// opens every file that may move.
  package func duration() throws(RenderError) -> Double {
    let own = try root.map(ends) ?? Ends()
    let all = outerClocks.reversed().reduce(own) { $0.seen(through: $1) }
    return max(0, all.stated ?? all.once ?? 0)
  }

  private func ends(of mover: Mover) throws(RenderError) -> Ends {
    var all = Ends(once: mover.tracks.map(\.timing.end).max())
    if let clock = try mover.reel(by: playbacks)?.clock {
      all.add(Ends(stated: mover.image?.video == nil ? nil : clock.end, once: clock.firstEnd))
    }
    for (_, inner) in mover.inner where !mover.remapsTime { all.add(try ends(of: inner)) }
    return mover.clock.map(all.seen) ?? all
  }

  /// The views at the top that would begin only after an export of some seconds has ended.
  package func lateViews(after seconds: Double) -> [Diagnostic] {
    func late(_ mover: Mover) -> [Diagnostic] {
      guard let clock = mover.clock else {
        return mover.remapsTime ? [] : mover.inner.flatMap { late($0.mover) }
      }
      guard clock.beginTime > 0, clock.beginTime >= seconds, clock.time(at: 0) == nil else {
        return []
      }
      let fact = "the view begins at \(clock.beginTime.inSeconds), when the export is over"
      let place = mover.path.place(of: "timing", id: mover.id)
      return [Diagnostic(fact + "; give it or the scene a duration", at: place)]
    }
    return outerClocks.isEmpty ? root.map(late) ?? [] : []
  }
}
