import FileAccess
import WorkerThreads

/// What a URL gave.
package struct Download: Sendable {
  /// The body.
  package let bytes: FileBytes
  /// A number that no other body has. Nil if nothing made from it may be kept.
  package let version: Int?

  /// Makes a download.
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

  private struct State {
    var entries: [String: (entry: Entry, size: Int, lastUse: Int)] = [:]
    var bytes = 0
    var clock = 0
  }

  private let capacity: Int
  private let state = Locked(State())

  /// What an entry counts for at least, which bounds their number.
  private static let leastSize = 32_000

  init(capacity: Int) { self.capacity = capacity }

  func entry(for url: String) -> Entry? {
    state.withLock { state in
      state.clock += 1
      state.entries[url]?.lastUse = state.clock
      return state.entries[url]?.entry
    }
  }

  /// Nil forgets the URL.
  func keep(_ entry: Entry?, for url: String) {
    state.withLock { state in
      state.bytes -= state.entries.removeValue(forKey: url)?.size ?? 0
      guard let entry else { return }
      let headerBytes = entry.freshness.headers.values.reduce(0) { $0 + 2 * $1.utf8.count }
      let size = max(Self.leastSize, entry.download.bytes.buffer.count + headerBytes)
      guard size <= capacity else { return }
      state.entries[url] = (entry, size, state.clock)
      state.bytes += size
      while state.bytes > capacity,
        let oldest = state.entries.min(by: { $0.value.lastUse < $1.value.lastUse })
      {
        state.entries[oldest.key] = nil
        state.bytes -= oldest.value.size
      }
    }
  }
}
