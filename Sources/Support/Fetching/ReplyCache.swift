import FileAccess
import WorkerThreads

/// What a URL gave.
package struct Download: Sendable {
  package let bytes: FileBytes
  /// A number that no other body has. Nil if nothing made from it may be kept.
  package let version: Int?
  /// The time until which the download may be used without asking again, or nil for a single use.
  package internal(set) var expiry: ContinuousClock.Instant?

  package init(bytes: FileBytes, version: Int?) {
    self.bytes = bytes
    self.version = version
  }
}

/// Replies by their URLs. The least recently used go first.
final class ReplyCache: Sendable {
  struct Entry: Sendable {
    let download: Download
    let freshness: Freshness
  }

  private let entries: Locked<RecentValues<String, Entry>>

  /// What an entry counts for at least, which bounds their number.
  private static let leastSize = 32_000

  init(capacity: Int) { entries = Locked(RecentValues(capacity: capacity)) }

  func entry(for url: String) -> Entry? { entries.withLock { $0.use(url) } }

  /// An entry of nil forgets the URL.
  func keep(_ entry: Entry?, for url: String) {
    guard let entry else { return entries.withLock { $0.forget(url) } }
    let headerBytes = entry.freshness.headers.values.reduce(0) { $0 + 2 * $1.utf8.count }
    let size = max(Self.leastSize, entry.download.bytes.buffer.count + headerBytes)
    entries.withLock { $0.keep(entry, ofBytes: size, for: url) }
  }
}
