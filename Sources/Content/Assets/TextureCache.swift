import Codecs
import Pixels
import ViewTree
import WorkerThreads

/// Decoded files, shared between renders. The least recently used go first.
package final class TextureCache: Sendable {
  /// A hit needs the very same window, so that what was rendered before never changes a picture.
  private struct Key: Hashable {
    let asset: Asset.Identity
    let window: ImageWindow
  }

  /// What the cache holds, and how well it has served.
  package struct Usage: Codable, Sendable {
    /// The bytes held now, and the lookups so far.
    package var bytes = 0, hits = 0, misses = 0

    /// Makes the figures of an unused cache.
    package init() {}
  }

  private struct State {
    var entries: [Key: (texture: Texture, lastUse: Int)] = [:]
    var usage = Usage()

    var clock: Int { usage.hits + usage.misses }
  }

  private let capacity: Int
  private let state = Locked(State())

  /// Makes a cache of at most some bytes.
  package init(capacity: Int) { self.capacity = capacity }

  /// The figures at this moment.
  package var usage: Usage { state.withLock { $0.usage } }

  /// Only an asset with an identity is kept, so nothing that one scene brought can show in another.
  func texture(
    of asset: Asset, window: ImageWindow, decode: () throws(RenderError) -> Texture
  ) throws(RenderError) -> Texture {
    guard let identity = asset.identity else { return try decode() }
    let key = Key(asset: identity, window: window)
    if let known = find(key) { return known }
    let texture = try decode()
    if texture.byteCount <= capacity { keep(texture, for: key) }
    return texture
  }

  private func find(_ key: Key) -> Texture? {
    state.withLock { state in
      guard let texture = state.entries[key]?.texture else {
        state.usage.misses += 1
        return nil
      }
      state.usage.hits += 1
      state.entries[key] = (texture, state.clock)
      return texture
    }
  }

  private func keep(_ texture: Texture, for key: Key) {
    state.withLock { state in
      let replaced = state.entries.updateValue((texture, state.clock), forKey: key)
      state.usage.bytes += texture.byteCount - (replaced?.texture.byteCount ?? 0)
      while state.usage.bytes > capacity,
        let oldest = state.entries.min(by: { $0.value.lastUse < $1.value.lastUse })
      {
        state.entries[oldest.key] = nil
        state.usage.bytes -= oldest.value.texture.byteCount
      }
    }
  }
}
