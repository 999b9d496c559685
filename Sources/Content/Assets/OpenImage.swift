import Codecs
import Fetching
import FileAccess
import Lottie
import Pixels
import ViewTree
import WorkerThreads

/// An image or a video whose header has been read.
final class OpenImage: Sendable {
  let source: any ImageSource
  let loaded: AssetLoader.Loaded
  private let limits: Limits
  private let knownPlayback = Locked<Playback??>(nil)

  init(_ name: String, mayBeVideo: Bool, loader: AssetLoader, budget: Budget) throws {
    limits = loader.limits
    loaded = try loader.load(name, leavingOpen: mayBeVideo ? .videos : nil, budget: budget)
    let file = loaded.asset.file == nil ? try LottieFile(loaded.asset.bytes, limits: limits) : nil
    // The files that it names lie beside it.
    let folder =
      name.isDataURI ? nil : String(name.prefix { $0 != "?" || !name.isWebAddress }).directory
    if let lottie = try file?.translated(assetFolder: folder, budget: budget) {
      source = try LottieImage(lottie, budget: budget)
    } else {
      source = try Self.open(loaded.asset, mayBeVideo: mayBeVideo, loader: loader, budget: budget)
    }
  }

  private static func open(_ asset: Asset, mayBeVideo: Bool, loader: AssetLoader, budget: Budget)
    throws -> any ImageSource
  {
    if VideoFile.recognizes(asset.bytes.buffer) {
      guard mayBeVideo else { throw videoAsImage }
      let media = try MediaFile(asset, loader: loader, budget: budget)
      return try VideoFile(media, pixelLimit: loader.limits.imagePixels)
    }
    do {
      return try asset.bytes.imageSource(limits: loader.limits, budget: budget)
    } catch {
      guard mayBeVideo, error == ImageFile.unsupported else { throw error }
      throw RenderError(.asset, "unsupported format: expected MP4, MOV, WebM, MKV, AVI or MPEG-TS")
    }
  }

  static let videoAsImage = RenderError(
    .asset, "unsupported format: it is a video, which belongs under the key \"video\"")

  /// Gives nil for a still. It takes a pass over the file, which a still picture is spared.
  func playback() throws(RenderError) -> Playback? {
    try knownPlayback.withLock { known throws(RenderError) in
      if let known { return known }
      let playback = try source.playback(limits: limits)
      known = .some(playback)
      return playback
    }
  }
}
