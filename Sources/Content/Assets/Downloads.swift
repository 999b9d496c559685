import Fetching
import ViewTree
import WorkerThreads

/// Where the URLs of scenes come from.
package protocol URLSource: Sendable {
  /// Whether a name is to be fetched, and not asked of the provider.
  func takes(_ name: String) -> Bool
  /// Gives what fetches the URLs of one render, within that render's limits.
  func beginRender(deadline: ContinuousClock.Instant?) -> @Sendable ([String]) -> [Fetcher.Outcome]
}

/// The URLs of the current render. When one is asked for, others of the scene are fetched beside it.
package final class Downloads: Sendable {
  private struct Render {
    var scene: Scene?
    var deadline: ContinuousClock.Instant?
    var fetch: (@Sendable ([String]) -> [Fetcher.Outcome])?
    var upcoming: ArraySlice<String> = []
    var outcomes: [Verbatim: Fetcher.Outcome] = [:]
    /// What this render or the last has had, and which its context may still hold.
    var recent = GenerationalCache<Verbatim, Void>()
    /// When the first of all that was handed out goes stale.
    var expiry: ContinuousClock.Instant?
  }

  private let source: any URLSource
  private let render = Locked(Render())

  private static let roundSize = 4 * Fetcher.parallelism

  package init(from source: any URLSource) { self.source = source }

  /// Nothing is looked at until a URL is needed. It gives true if a download has gone stale, and
  /// the caller must then let go of all that it made from any of them.
  package func beginRender(of scene: Scene, deadline: ContinuousClock.Instant?) -> Bool {
    render.withLock { render in
      var last = render
      render = Render(scene: scene, deadline: deadline)
      if let expiry = last.expiry, expiry <= .now { return true }
      last.recent.sweep()
      (render.recent, render.expiry) = (last.recent, last.expiry)
      return false
    }
  }

  /// Gives nil for a name that is not to be fetched.
  func asset(named name: String) throws(RenderError) -> Asset? {
    guard source.takes(name) else { return nil }
    let outcome = render.withLock { render in
      if render.outcomes[name.verbatim] == nil { fetchRound(with: name, in: &render) }
      let outcome = render.outcomes[name.verbatim]
      let expiry = (try? outcome?.get())?.expiry ?? .now
      render.expiry = min(render.expiry ?? expiry, expiry)
      return outcome
    }
    guard let download = try outcome?.get() else { throw RenderError(.asset, "it was not fetched") }
    return Asset(download.bytes, identity: download.version.map(Asset.Identity.download))
  }

  private func fetchRound(with name: String, in render: inout Render) {
    if let scene = render.scene.take() {
      render.upcoming = scene.shownAssets.filter(source.takes)[...]
      render.fetch = source.beginRender(deadline: render.deadline)
    }
    var round = [name.verbatim]
    while round.count < Self.roundSize, let next = render.upcoming.popFirst()?.verbatim {
      let isHeld = render.recent.use(next) != nil
      if !isHeld, !round.contains(next) { round.append(next) }
    }
    for (url, outcome) in zip(round, render.fetch?(round.map(\.wrappedValue)) ?? []) {
      render.outcomes[url] = outcome
      render.recent.keep((), for: url)
    }
  }
}

/// URLs that this process fetches itself.
package struct LocalURLSource: URLSource {
  private let fetcher: Fetcher
  private let byteLimit: Int

  /// How long a render without a deadline waits for its URLs.
  private static let patience = Duration.seconds(30)

  package init(_ fetcher: Fetcher, limits: Limits) {
    self.fetcher = fetcher
    byteLimit = limits.urlBytes
  }

  package func takes(_ name: String) -> Bool { name.isWebAddress }

  /// A fifth of the time is left for drawing a placeholder.
  package func beginRender(deadline: ContinuousClock.Instant?)
    -> @Sendable ([String]) -> [Fetcher.Outcome]
  {
    let time = deadline.map { ContinuousClock.now.duration(to: $0) * 0.8 } ?? Self.patience
    let allowance = Allowance(bytes: byteLimit, until: .now + time)
    return { [fetcher] in fetcher.fetch($0, within: allowance) }
  }
}
