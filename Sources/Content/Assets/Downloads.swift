import Fetching
import ViewTree
import WorkerThreads

/// Where the URLs of scenes come from.
package protocol URLSource: Sendable {
  /// Whether a name is to be fetched, and not asked of the provider.
  func takes(_ name: String) -> Bool
  /// Gives what fetches the URLs of one frame, within that frame's limits.
  func beginFrame(deadline: ContinuousClock.Instant?) -> @Sendable ([String]) -> [Fetcher.Outcome]
}

/// The URLs of the current frame. When one is asked for, others of the scene are fetched beside it.
package final class Downloads: Sendable {
  private struct Frame {
    var scene: Scene?
    var deadline: ContinuousClock.Instant?
    var fetch: (@Sendable ([String]) -> [Fetcher.Outcome])?
    var upcoming: ArraySlice<String> = []
    var outcomes: [String: Fetcher.Outcome] = [:]
    /// What this frame or the last has had, and which its context may still hold.
    var recent = FrameCache<String, Void>()
  }

  private let source: any URLSource
  private let frame = Locked(Frame())

  private static let roundSize = 4 * Fetcher.parallelism

  /// Makes the downloads of one context.
  package init(from source: any URLSource) { self.source = source }

  /// Nothing is looked at until a URL is needed.
  package func beginFrame(of scene: Scene, deadline: ContinuousClock.Instant?) {
    frame.withLock { frame in
      frame.recent.endFrame()
      frame = Frame(scene: scene, deadline: deadline, recent: frame.recent)
    }
  }

  /// Nil for a name that is not to be fetched.
  func asset(named name: String) throws(RenderError) -> Asset? {
    guard source.takes(name) else { return nil }
    let outcome = frame.withLock { frame in
      if frame.outcomes[name] == nil { fetchRound(with: name, in: &frame) }
      return frame.outcomes[name]
    }
    guard let download = try outcome?.get() else { throw RenderError(.asset, "it was not fetched") }
    return Asset(download.bytes, identity: download.version.map(Asset.Identity.download))
  }

  private func fetchRound(with name: String, in frame: inout Frame) {
    if let scene = frame.scene.take() {
      frame.upcoming = scene.shownAssets.filter(source.takes)[...]
      frame.fetch = source.beginFrame(deadline: frame.deadline)
    }
    var round = [name]
    while round.count < Self.roundSize, let next = frame.upcoming.popFirst() {
      let isHeld = frame.recent.use(next) != nil
      if !isHeld, !round.contains(next) { round.append(next) }
    }
    for (url, outcome) in zip(round, frame.fetch?(round) ?? []) {
      frame.outcomes[url] = outcome
      frame.recent.keep((), for: url)
    }
  }
}

/// URLs that this process fetches itself.
package struct LocalURLSource: URLSource {
  private let fetcher: Fetcher
  private let byteLimit: Int

  /// For a frame without a deadline.
  private static let patience = Duration.seconds(30)

  /// Makes a source.
  package init(_ fetcher: Fetcher, limits: Limits) {
    self.fetcher = fetcher
    byteLimit = limits.urlBytes
  }

  /// Every URL.
  package func takes(_ name: String) -> Bool { name.isWebAddress }

  /// A fifth of the time is left for drawing a placeholder.
  package func beginFrame(deadline: ContinuousClock.Instant?)
    -> @Sendable ([String]) -> [Fetcher.Outcome]
  {
    let time = deadline.map { ContinuousClock.now.duration(to: $0) * 0.8 } ?? Self.patience
    let allowance = Allowance(bytes: byteLimit, until: .now + time)
    return { [fetcher] in fetcher.fetch($0, within: allowance) }
  }
}
