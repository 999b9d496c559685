import Budgeting
import Codecs
import Pixels
import ViewTree
import WorkerThreads

/// The images of one render context. Each is opened when it is first needed, and kept while frames
/// use it.
package final class ImageStore {
  private struct OpenImage: Sendable {
    let file: ImageFile
    let loaded: AssetLoader.Loaded
    var decoded: Decoded?
  }

  private struct Decoded: Sendable {
    let window: ImageFile.Window
    let lease: MemoryBudget.Lease
    var frame: Int
    var texture: Texture?
  }

  private let loader: AssetLoader
  private let cache: TextureCache
  private var images = FrameCache<String, OpenImage>()
  private var frame = 0

  /// Makes an empty store.
  package init(loader: AssetLoader, cache: TextureCache) {
    self.loader = loader
    self.cache = cache
  }

  /// Lets go of the images that the frame did not use.
  package func endFrame() {
    images.endFrame()
    frame += 1
  }

  /// The size of an image, upright, in its own pixels.
  package func pixelSize(of source: String, budget: Budget) throws(RenderError) -> Size {
    try open(source, budget: budget).file.size
  }

  /// Decodes what is needed, different images in parallel.
  package func textures(for needs: [ImageNeed], workers: Workers) throws(RenderError) -> [Texture] {
    let work = try needs.map { need throws(RenderError) in
      try prepare(need, budget: workers.budget)
    }
    let textures = try workers.map(work) { [cache] need, image, decoded in
      if let texture = decoded.texture { return texture }
      return try reading("image", need.source, at: need.place) {
        try cache.texture(of: image.loaded.asset, window: decoded.window) {
          () throws(RenderError) in
          try image.file.decode(decoded.window, workers: workers)
        }
      }
    }
    for (var item, texture) in zip(work, textures) {
      item.decoded.texture = texture
      item.image.decoded = item.decoded
      images.keep(item.image, for: item.need.source)
    }
    return textures
  }

  /// Chooses the window to decode, or an earlier decode that will do.
  private func prepare(
    _ need: ImageNeed, budget: Budget
  ) throws(RenderError) -> (need: ImageNeed, image: OpenImage, decoded: Decoded) {
    var image = try open(need.source, budget: budget)
    let window = image.file.window(showing: need.part, atScale: need.scale)
    // Another frame's decode must have the very same window, so that it never changes this one's
    // pixels.
    if var earlier = image.decoded,
      earlier.frame == frame ? earlier.window.holds(window) : earlier.window == window
    {
      earlier.frame = frame
      return (need, image, earlier)
    }
    image.decoded = nil
    images.keep(image, for: need.source)
    // This is charged also where the cache has the pixels, so that it never decides a refusal.
    try budget.spend(image.file.decodingSteps, on: .decoding)
    let lease = try budget.lease(image.file.byteCount(of: window))
    return (need, image, Decoded(window: window, lease: lease, frame: frame))
  }

  private func open(_ source: String, budget: Budget) throws(RenderError) -> OpenImage {
    if let image = images.use(source) { return image }
    let image = try reading("image", source) {
      let loaded = try loader.load(source, budget: budget)
      return OpenImage(
        file: try ImageFile(
          loaded.asset.bytes, pixelLimit: loader.limits.imagePixels,
          photoLimit: loader.limits.photoPixels),
        loaded: loaded)
    }
    images.keep(image, for: source)
    return image
  }
}
