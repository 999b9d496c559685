import Budgeting
import Codecs
import Pixels
import ViewTree
import WorkerThreads

/// The images of one render context. Each is opened when it is first needed, and kept while frames
/// use it.
package final class ImageStore {
  private struct OpenImage: Sendable {
    let source: any ImageSource
    let loaded: AssetLoader.Loaded
  }

  private struct Decoded: Sendable {
    let window: ImageWindow
    let lease: MemoryBudget.Lease
    var frame: Int
    var texture: Texture?
  }

  /// How many images have opened and then failed to decode. For the rest of its frame, each of them
  /// fails to open.
  package private(set) var brokenCount = 0
  private let loader: AssetLoader
  private let cache: TextureCache
  private var images = FrameCache<String, OpenImage>()
  private var decodes = FrameCache<ImageNeed.Key, Decoded?>()
  private var frame = 0
  /// The images that this frame could not open or decode.
  private var failures: [String: RenderError] = [:]

  /// Makes an empty store.
  package init(loader: AssetLoader, cache: TextureCache) {
    self.loader = loader
    self.cache = cache
  }

  /// Lets go of the images that the frame did not use.
  package func endFrame() {
    images.endFrame()
    decodes.endFrame()
    failures = [:]
    frame += 1
  }

  /// What an image's file says.
  package func facts(of source: String, budget: Budget) throws(RenderError) -> ImageFacts {
    try open(source, budget: budget).source.facts
  }

  /// Decodes what is needed, different images in parallel.
  package func textures(for needs: [ImageNeed], colorSpace: Color.Space, workers: Workers)
    throws(RenderError) -> [Texture]
  {
    let work = try needs.map { need throws(RenderError) in
      try prepare(need, colorSpace: colorSpace, budget: workers.budget)
    }
    let results = try workers.map(work) { [cache] need, image, decoded in
      Result { () throws(RenderError) in
        if let texture = decoded.texture { return texture }
        return try reading("image", need.key.source) {
          try cache.texture(of: image.loaded.asset, window: decoded.window) {
            () throws(RenderError) in
            try image.source.decode(decoded.window, workers: workers)
          }
        }
      }
    }
    for (var item, result) in zip(work, results) {
      switch result {
      case .success(let texture):
        item.decoded.texture = texture
        decodes.keep(item.decoded, for: item.need.key)
      case .failure(let error):
        failures[item.need.key.source] = error
        brokenCount += 1
      }
    }
    return try zip(needs, results).map { need, result throws(RenderError) in
      try result.mapError { $0.located(at: need.place) }.get()
    }
  }

  /// Chooses the window to decode, or an earlier decode that will do.
  private func prepare(_ need: ImageNeed, colorSpace: Color.Space, budget: Budget)
    throws(RenderError) -> (need: ImageNeed, image: OpenImage, decoded: Decoded)
  {
    let image = try open(need.key.source, budget: budget)
    let window = image.source.window(for: need, colorSpace: colorSpace)
    // Another frame's decode must have the very same window, so that it never changes this one's
    // pixels.
    if var earlier = decodes.use(need.key) ?? nil,
      earlier.frame == frame ? earlier.window.holds(window) : earlier.window == window
    {
      earlier.frame = frame
      return (need, image, earlier)
    }
    decodes.keep(nil, for: need.key)
    // This is charged also where the cache has the pixels, so that it never decides a refusal.
    let lease = try reading("image", need.key.source, at: need.place) {
      try image.source.charge(window, to: budget)
    }
    return (need, image, Decoded(window: window, lease: lease, frame: frame))
  }

  private func open(_ name: String, budget: Budget) throws(RenderError) -> OpenImage {
    if let failure = failures[name] { throw failure }
    if let image = images.use(name) { return image }
    do {
      let image = try reading("image", name) {
        let loaded = try loader.load(name, budget: budget)
        let source = try loaded.asset.bytes.imageSource(limits: loader.limits, budget: budget)
        return OpenImage(source: source, loaded: loaded)
      }
      images.keep(image, for: name)
      return image
    } catch {
      failures[name] = error
      throw error
    }
  }
}
