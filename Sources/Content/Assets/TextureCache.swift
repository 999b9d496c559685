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
    /// What is held now.
    package var bytes = 0
    /// The lookups so far that found a texture.
    package var hits = 0
    /// The lookups so far that found none.
    package var misses = 0

    package init() {}
  }

  private struct State {
    var textures: RecentValues<Key, Texture>
    var usage = Usage()
  }

  private let state: Locked<State>

  /// Makes a cache of at most some bytes.
  package init(capacity: Int) { state = Locked(State(textures: RecentValues(capacity: capacity))) }

  package var usage: Usage { state.withLock { $0.usage } }

  /// Only an asset with an identity is kept, so nothing that one scene brought can show in another.
  func texture(
    of asset: Asset, window: ImageWindow, decode: () throws(RenderError) -> Texture
  ) throws(RenderError) -> Texture {
    guard let identity = asset.identity else { return try decode() }
    let key = Key(asset: identity, window: window)
    let known = state.withLock { state in
      let texture = state.textures.use(key)
      if texture == nil { state.usage.misses += 1 } else { state.usage.hits += 1 }
      return texture
    }
    if let known { return known }
    let texture = try decode()
    state.withLock { state in
      state.textures.keep(texture, ofBytes: texture.byteCount, for: key)
      state.usage.bytes = state.textures.bytes
    }
    return texture
  }
}
