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
    var outcomes: [Verbatim: Fetcher.Outcome] = [:]
    /// What this frame or the last has had, and which its context may still hold.
    var recent = FrameCache<Verbatim, Void>()
    /// When the first of all that was handed out goes stale.
    var expiry: ContinuousClock.Instant?
  }

  private let source: any URLSource
  private let frame = Locked(Frame())

  private static let roundSize = 4 * Fetcher.parallelism

  /// Makes the downloads of one context.
  package init(from source: any URLSource) { self.source = source }

  /// Nothing is looked at until a URL is needed. It gives true if a download has gone stale, and
  /// the caller must then let go of all that it made from any of them.
  package func beginFrame(of scene: Scene, deadline: ContinuousClock.Instant?) -> Bool {
    frame.withLock { frame in
      var last = frame
      frame = Frame(scene: scene, deadline: deadline)
      if let expiry = last.expiry, expiry <= .now { return true }
      last.recent.endFrame()
      (frame.recent, frame.expiry) = (last.recent, last.expiry)
      return false
    }
  }

  /// Nil for a name that is not to be fetched.
  func asset(named name: String) throws(RenderError) -> Asset? {
    guard source.takes(name) else { return nil }
    let outcome = frame.withLock { frame in
      if frame.outcomes[name.verbatim] == nil { fetchRound(with: name, in: &frame) }
      let outcome = frame.outcomes[name.verbatim]
      let expiry = (try? outcome?.get())?.expiry ?? .now
      frame.expiry = min(frame.expiry ?? expiry, expiry)
      return outcome
    }
    guard let download = try outcome?.get() else { throw RenderError(.asset, "it was not fetched") }
    return Asset(download.bytes, identity: download.version.map(Asset.Identity.download))
  }

  private func fetchRound(with name: String, in frame: inout Frame) {
    if let scene = frame.scene.take() {
      frame.upcoming = scene.shownAssets.filter(source.takes)[...]
      frame.fetch = source.beginFrame(deadline: frame.deadline)
    }
    var round = [name.verbatim]
    while round.count < Self.roundSize, let next = frame.upcoming.popFirst()?.verbatim {
      let isHeld = frame.recent.use(next) != nil
      if !isHeld, !round.contains(next) { round.append(next) }
    }
    for (url, outcome) in zip(round, frame.fetch?(round.map(\.wrappedValue)) ?? []) {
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
