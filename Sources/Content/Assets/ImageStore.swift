import Codecs
import Lottie
import Pixels
import ViewTree
import WorkerThreads

/// The images and videos of one render context. Each is opened when it is first needed, and kept
/// while renders use it.
package final class ImageStore {
  private struct Decoded: Sendable {
    let window: ImageWindow
    let lease: MemoryBudget.Lease
    var frame: Int
    var texture: Texture?
  }

  /// What has to be done for one need.
  private struct Task: Sendable {
    let key: ImageNeed.Key
    let image: OpenImage
    var decoded: Decoded
    var playing: (player: Locked<any Player>, frame: Int)?
  }

  /// How many images have opened and then failed to decode. For the rest of its render, each of them
  /// fails to open.
  package private(set) var brokenCount = 0
  private let loader: AssetLoader
  private let cache: TextureCache
  private var files: OpenFiles
  private var decodes = GenerationalCache<ImageNeed.Key, Decoded?>()
  private var players = PlayerStore()
  private var frame = 0
  /// The images that this render could not open or decode.
  private var failures: [Verbatim: RenderError] = [:]

  /// Whether this render has met an image that it could not open or decode.
  package var hasFailures: Bool { !failures.isEmpty }

  package init(loader: AssetLoader, cache: TextureCache) {
    self.loader = loader
    self.cache = cache
    files = OpenFiles(loader: loader)
  }

  /// Lets go of the pixels that a frame of a movie did not use.
  package func endFrame() {
    files.makeRoom()
    decodes.sweep()
    players.sweep()
    frame += 1
  }

  /// Lets go of the images that the render did not use.
  package func endRender() {
    endFrame()
    files.endRender()
    failures = [:]
  }

  package func facts(of source: String, budget: Budget) throws(RenderError) -> ImageFacts {
    let image = try open(source, mayBeVideo: false, budget: budget)
    return try reading("image", source) {
      guard !(image.source is VideoFile) else { throw OpenImage.videoAsImage }
      return image.source.facts
    }
  }

  /// Whether there is a file of some name, be it whole or broken.
  package func hasFile(_ name: String, budget: Budget) -> Bool {
    (try? loader.load(name, leavingOpen: .anyFile, budget: budget)) != nil
  }

  /// What a video's file says. It throws if the video would start after its end.
  package func facts(of video: Image.Video, budget: Budget) throws(RenderError) -> ImageFacts {
    let image = try open(video.file, mayBeVideo: true, budget: budget)
    let playback = try reading("video", video.file) { try image.playback() }
    try playback.map { playback throws(RenderError) in
      try Self.check(start: video.start, of: "video", video.file, lasting: playback.duration)
    }
    return image.source.facts
  }

  /// When the frames of a file show. Nil for a still.
  package func playback(of source: String, budget: Budget) throws(RenderError) -> Playback? {
    // A movie asks this of all its files in turn, before its first frame.
    files.makeRoom()
    let image = try open(source, mayBeVideo: true, budget: budget)
    return try reading("image", source) { try image.playback() }
  }

  /// The scene of an image whose facts say that it is a tree.
  package func lottie(_ name: String, budget: Budget) throws(RenderError) -> LottieScene {
    guard let image = try open(name, mayBeVideo: true, budget: budget).source as? LottieImage else {
      throw RenderError(.asset, "the image \(name.assetName) has changed, and is no Lottie")
    }
    return image.lottie
  }

  /// Gives nil for a video without sound.
  package func sound(ofVideo name: String, budget: Budget) throws(RenderError) -> SoundFile? {
    let video = try open(name, mayBeVideo: true, budget: budget).source as? VideoFile
    return video.flatMap { SoundFile($0.media, name: name.assetName) }
  }

  package func sound(of audio: Scene.Audio, budget: Budget) throws(RenderError) -> SoundFile {
    let file = try files.sound(audio.file, budget: budget)
    try Self.check(start: audio.start, of: "sound", audio.file, lasting: file.duration)
    return file
  }

  private static func check(start: Double, of kind: String, _ name: String, lasting length: Double)
    throws(RenderError)
  {
    guard start >= length else { return }
    let fact = "the \(kind) \(name.assetName) lasts \(length.inSeconds)"
    throw RenderError(.scene, "\(fact), so it cannot start at \(start.compactDescription)")
  }

  /// Decodes a file at a small size, and its last frame if it moves. A failure is kept as any is.
  package func tryOut(_ source: String, workers: Workers) {
    guard let image = try? open(source, mayBeVideo: true, budget: workers.budget),
      !image.source.facts.isTree
    else { return }
    let size = image.source.facts.size
    let scale = 16 / max(size.width, size.height)
    let end = (try? image.playback())?.starts.last.map { Image.Cue(time: $0) }
    let key = ImageNeed.Key(source: source, grid: Affine(scale: scale), cue: end)
    let need = ImageNeed(key, place: "", part: Rect(size: size), scale: scale)
    _ = try? textures(for: [need], colorSpace: .sRGB, workers: workers)
    endFrame()
  }

  /// Decodes what is needed, different images in parallel.
  package func textures(for needs: [ImageNeed], colorSpace: Color.Space, workers: Workers)
    throws(RenderError) -> [Texture]
  {
    let tasks = try needs.map { need throws(RenderError) in
      try prepare(need, colorSpace: colorSpace, budget: workers.budget)
    }
    let open = tasks.filter { $0.decoded.texture == nil }
    var decoded = try workers.map(open) { [cache] task in
      Result { () throws(RenderError) in try Self.perform(task, cache: cache, workers: workers) }
    }[...]
    let results = tasks.compactMap { $0.decoded.texture.map(Result.success) ?? decoded.popFirst() }
    for (var task, result) in zip(tasks, results) {
      switch result {
      case .success(let texture):
        task.decoded.texture = texture
        decodes.keep(task.decoded, for: task.key)
      case .failure(let error):
        failures[task.key.source.verbatim] = error
        brokenCount += 1
      }
    }
    return try zip(needs, results).map { need, result throws(RenderError) in
      try result.mapError { $0.located(at: need.place) }.get()
    }
  }

  /// Frames that pass are not worth a place in the cache.
  private static func perform(_ task: Task, cache: TextureCache, workers: Workers)
    throws(RenderError) -> Texture
  {
    let window = task.decoded.window
    return try reading(task.key.kind, task.key.source) {
      if let (player, frame) = task.playing {
        return try player.withLock { try $0.decode(frame: frame, window: window, workers: workers) }
      }
      return try cache.texture(of: task.image.loaded.asset, window: window) {
        () throws(RenderError) in try task.image.source.decode(window, workers: workers)
      }
    }
  }

  /// Chooses the window to decode, or an earlier decode that will do.
  private func prepare(_ need: ImageNeed, colorSpace: Color.Space, budget: Budget)
    throws(RenderError) -> Task
  {
    let key = need.key
    let image = try open(key.source, mayBeVideo: true, budget: budget)
    return try reading(key.kind, key.source, at: need.place) {
      var playing: (player: Locked<any Player>, frame: Int)?
      if let cue = key.cue, let playback = try image.playback() {
        let player = try players.player(for: key, of: image.source, limits: loader.limits)
        playing = player.map { ($0, playback.frame(at: cue.time)) }
      }
      let window = image.source.window(for: need, colorSpace: colorSpace)
      // Decoding is charged also where the cache has the pixels, so that the cache never decides a
      // refusal.
      let decoded =
        try earlierDecode(of: key, thatServes: window)
        ?? Decoded(window: window, lease: image.source.charge(window, to: budget), frame: frame)
      return Task(key: key, image: image, decoded: decoded, playing: playing)
    }
  }

  /// Another render's decode must have the very same window, so that it never changes this one's
  /// pixels. One that does not serve is let go.
  private func earlierDecode(of key: ImageNeed.Key, thatServes window: ImageWindow) -> Decoded? {
    guard var earlier = decodes.use(key) ?? nil,
      earlier.frame == frame ? earlier.window.holds(window) : earlier.window == window
    else {
      decodes.keep(nil, for: key)
      return nil
    }
    earlier.frame = frame
    return earlier
  }

  private func open(_ name: String, mayBeVideo: Bool, budget: Budget) throws(RenderError)
    -> OpenImage
  {
    if let failure = failures[name.verbatim] { throw failure }
    do {
      return try files.image(name, mayBeVideo: mayBeVideo, budget: budget)
    } catch {
      failures[name.verbatim] = error
      throw error
    }
  }
}

extension ImageNeed.Key {
  /// What messages call the file.
  fileprivate var kind: String { cue?.player == nil ? "image" : "video" }
}
