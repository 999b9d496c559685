import Codecs
import FileAccess
import Pixels
import Typesetting
import ViewLayout

/// The images and fonts of one render. Each is opened when it is first needed, and once.
final class AssetStore: ContentMeasuring {
  /// The part of an image that a scene shows, in the image's pixels, and the most output pixels that one of them spans.
  struct Need: Sendable {
    let source: String
    /// The first view that shows it.
    let place: String
    var part: Rect
    var scale: Double
  }

  private struct OpenImage: Sendable {
    let file: ImageFile
    let identity: OpenFile.Identity?
    var decoded: (window: ImageFile.Window, texture: Texture)?
  }

  private let scene: Scene
  private let context: RenderContext
  private let budget: MemoryBudget
  private var images: [String: OpenImage] = [:]
  private var madeTypesetter: Typesetter?

  init(for scene: Scene, context: RenderContext, budget: MemoryBudget) {
    self.scene = scene
    self.context = context
    self.budget = budget
  }

  func measure(_ text: Text, width: Double?) throws -> TextMetrics { try typesetter().measure(text, width: width) }

  func measure(_ image: Image) throws -> Size {
    let pixels = try pixelSize(of: image.source)
    return Size(width: pixels.width / image.scale, height: pixels.height / image.scale)
  }

  func pixelSize(of source: String) throws(RenderError) -> Size { try open(source).file.size }

  func typesetter() throws(RenderError) -> Typesetter {
    if let madeTypesetter { return madeTypesetter }
    let fonts = try scene.fonts.map { name throws(RenderError) in
      try Self.reading("font", name) { () throws(RenderError) in (name.assetName, try load(name).bytes) }
    }
    let typesetter = try Typesetter(fonts: fonts, deadline: context.workers.deadline)
    madeTypesetter = typesetter
    return typesetter
  }

  /// Decodes what is needed, different images in parallel. An earlier decode that holds enough is used again.
  func textures(for needs: [Need]) throws -> [Texture] {
    let work = try needs.map { need in
      let image = try open(need.source)
      let window = image.file.window(showing: need.part, atScale: need.scale)
      if let decoded = image.decoded, decoded.window.holds(window) {
        return (need: need, image: image, window: decoded.window)
      }
      try budget.reserve(image.file.byteCount(of: window))
      return (need, OpenImage(file: image.file, identity: image.identity), window)
    }
    let textures = try context.workers.map(work) { [context, budget] need, image, window in
      try image.decoded?.texture ?? Self.decode(image, window: window, for: need, context: context, budget: budget)
    }
    for (item, texture) in zip(work, textures) { images[item.need.source]?.decoded = (item.window, texture) }
    return textures
  }

  private static func decode(
    _ image: OpenImage, window: ImageFile.Window, for need: Need, context: RenderContext, budget: MemoryBudget
  ) throws(RenderError) -> Texture {
    try reading("image", need.source, at: need.place) { () throws(RenderError) in
      func decode() throws(RenderError) -> Texture {
        try image.file.decode(window, budget: budget, deadline: context.workers.deadline)
      }
      guard let identity = image.identity else { return try decode() }
      return try context.cache.texture(for: TextureCache.Key(file: identity, window: window), decode: decode)
    }
  }

  private func open(_ source: String) throws(RenderError) -> OpenImage {
    if let image = images[source] { return image }
    let image = try Self.reading("image", source) { () throws(RenderError) in
      let (bytes, identity) = try load(source)
      return OpenImage(file: try ImageFile(bytes, pixelLimit: context.limits.imagePixels), identity: identity)
    }
    images[source] = image
    return image
  }

  private func load(_ name: String) throws(RenderError) -> (bytes: FileBytes, identity: OpenFile.Identity?) {
    try context.workers.deadline.check()
    let file = try context.assets.load(name, sceneFolder: scene.source.directory, limit: context.limits.offscreenBytes)
    try budget.reserve(Double(file.bytes.buffer.count))
    return file
  }

  /// Names the asset in whatever goes wrong.
  private static func reading<Value>(
    _ kind: String, _ name: String, at place: String? = nil, _ body: () throws(RenderError) -> Value
  ) throws(RenderError) -> Value {
    do {
      return try body()
    } catch {
      if error.kind == .deadline { throw error }
      throw RenderError(
        error.kind == .limit ? .limit : .asset, "cannot read the \(kind) \(name.assetName): \(error)", at: place)
    }
  }
}
