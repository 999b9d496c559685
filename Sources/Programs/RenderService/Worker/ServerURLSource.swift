import Fetching
import ViewRaster

/// URLs as a worker gets them. It has no network, so it asks the server, which keeps the limits.
struct ServerURLSource: URLSource {
  let channel: Channel
  /// A part of the request wins over the URL that it is named after.
  var partNames: Set<String> = []

  /// Enough for the server to refuse a URL for its length.
  private static let longestSent = 10_000

  func takes(_ name: String) -> Bool { name.isWebAddress && !partNames.contains(name) }

  func beginRender(deadline: ContinuousClock.Instant?) -> @Sendable ([String]) -> [Fetcher.Outcome]
  {
    { urls in (try? channel.turn.withLock { try ask(for: urls) }) ?? [] }
  }

  private func ask(for urls: [String]) throws -> [Fetcher.Outcome] {
    let cut = urls.map { String(decoding: $0.utf8.prefix(Self.longestSent), as: UTF8.self) }
    try channel.send(WorkerMessage.wants(cut))
    return try urls.map { _ in
      let (fetched, body) = try channel.receive(Fetched.self, atMost: .max)
      return try fetched.outcome(with: body, on: channel)
    }
  }
}
