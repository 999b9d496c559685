import Budgeting
import Codecs
import FileAccess
import ViewTree

/// The images, videos and sounds that a render context has open.
struct OpenFiles {
  private let loader: AssetLoader
  private var images = GenerationalCache<Verbatim, OpenImage>()
  /// Videos, Lotties and sounds are slow to open, so they outlast the frames that use them.
  private var videos = GenerationalCache<Verbatim, OpenImage>()
  private var sounds = GenerationalCache<Verbatim, (file: SoundFile, loaded: AssetLoader.Loaded)>()
  private var probedCount = 0
  private var bytesSinceSweep = 0

  /// Each takes a descriptor, and a tenth of a second to open.
  private static let mostProbed = 1000

  init(loader: AssetLoader) { self.loader = loader }

  /// Lets go of the images that frames have stopped using, once enough others have come.
  mutating func makeRoom() {
    guard bytesSinceSweep > 4_000_000 else { return }
    images.sweep()
    bytesSinceSweep = 0
  }

  /// Lets go of what the render did not use.
  mutating func endRender() {
    images.sweep()
    videos.sweep()
    sounds.sweep()
    (probedCount, bytesSinceSweep) = (0, 0)
  }

  mutating func image(_ name: String, mayBeVideo: Bool, budget: Budget) throws(RenderError)
    -> OpenImage
  {
    if let known = images.use(name.verbatim) ?? videos.use(name.verbatim) { return known }
    let image = try reading(mayBeVideo ? "video" : "image", name) {
      try OpenImage(name, mayBeVideo: mayBeVideo, loader: loader, budget: budget)
    }
    if image.source is VideoFile || image.source is LottieImage {
      try countProbe()
      videos.keep(image, for: name.verbatim)
    } else {
      bytesSinceSweep += image.loaded.asset.bytes.buffer.count
      images.keep(image, for: name.verbatim)
    }
    return image
  }

  mutating func sound(_ name: String, budget: Budget) throws(RenderError) -> SoundFile {
    if let known = sounds.use(name.verbatim) { return known.file }
    try countProbe()
    let opened = try reading("sound", name) {
      let loaded = try loader.load(name, leavingOpen: .anyFile, budget: budget)
      let media = try MediaFile(loaded.asset, loader: loader, budget: budget)
      guard let file = SoundFile(media, name: name.assetName) else {
        throw RenderError(.asset, "it has no sound")
      }
      return (file, loaded)
    }
    sounds.keep(opened, for: name.verbatim)
    return opened.0
  }

  private mutating func countProbe() throws(RenderError) {
    probedCount += 1
    guard probedCount > Self.mostProbed else { return }
    let limit = "the limit of \(Self.mostProbed.grouped)"
    throw RenderError(.limit, "the scene has more videos, Lotties and sounds than \(limit)")
  }
}

extension MediaFile {
  init(_ asset: Asset, loader: AssetLoader, budget: Budget) throws(RenderError) {
    let file =
      if let open = asset.file { open } else { try Descriptor.memoryFile(holding: asset.bytes) }
    try self.init(file, launcher: loader.launcher, limits: loader.limits, budget: budget)
  }
}
