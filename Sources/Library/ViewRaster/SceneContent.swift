import Catalogs
import Codecs
import Fetching
import Pixels
import RenderTree
import Typesetting
import WorkerThreads

/// The images, tables, text and subtrees of the scenes that share a folder and their fonts, as
/// layout and the resolver ask for them.
final class SceneContent: ContentMeasuring, ContentSource {
  private(set) var images: ImageStore
  private(set) var subtrees: SubtreeMemory?
  private var tables = GenerationalCache<Verbatim, LookUpTable>()
  private var imageSets = GenerationalCache<Verbatim, ImageSet>()
  /// The `data:` URI of each symbol, by its icon and size or by its template.
  private var symbols = GenerationalCache<Verbatim, String>()
  private var texts: TextStore
  private let loader: AssetLoader
  private let downloads: Downloads?
  private let fonts: [String]
  private let library: FontLibrary
  private let grid: PixelGrid
  private let origin: Scene.Source
  private let cache: TextureCache
  private var players = GenerationalCache<Verbatim, LottiePlayer>()
  /// The Lotties whose views have widened this render's budget.
  private var counted: Set<Verbatim> = []
  private let limits: Limits
  private(set) var budget = Budget.unlimited
  /// The levels that the stack has room for below the scene's own views.
  var spareLevels = 0
  /// Whether a Lottie was too deep for that, so that the render has to start again with more.
  var lacksStack = false

  init(for scene: Scene, renderer: Renderer, remembers: Bool) {
    fonts = scene.fonts
    limits = renderer.limits
    grid = PixelGrid(scale: scene.scale)
    origin = scene.source
    cache = renderer.cache
    library = renderer.fonts
    downloads = renderer.urls.map(Downloads.init)
    loader = AssetLoader(
      provider: renderer.assets, downloads: downloads, origin: origin,
      limits: renderer.limits, launcher: renderer.launcher)
    images = ImageStore(loader: loader, cache: renderer.cache)
    texts = TextStore(
      fonts: fonts, library: library, grid: grid, loader: loader, remembers: remembers)
    subtrees = remembers ? SubtreeMemory() : nil
  }

  /// Whether every name means the same in a scene as it did in those before.
  func suits(_ scene: Scene) -> Bool {
    scene.fonts.map(\.verbatim) == fonts.map(\.verbatim)
      && scene.source.directory?.verbatim == origin.directory?.verbatim
      && (scene.source.path == nil) == (origin.path == nil) && PixelGrid(scale: scene.scale) == grid
  }

  func beginRender(of scene: Scene, budget: Budget) {
    self.budget = budget
    counted = []
    let isStale = downloads?.beginRender(of: scene, deadline: budget.deadline) == true
    if isStale {
      images = ImageStore(loader: loader, cache: cache)
      tables = GenerationalCache()
      imageSets = GenerationalCache()
      symbols = GenerationalCache()
      players = GenerationalCache()
      forgetSubtrees()
    }
    guard texts.isSpoiled || (isStale && fonts.contains(where: \.isWebAddress)) else { return }
    texts = TextStore(fonts: fonts, library: library, grid: grid, loader: loader, remembers: true)
    subtrees = SubtreeMemory()
  }

  /// Subtrees hold what was known of their images, or the placeholders that stood in.
  func forgetSubtrees() { subtrees = subtrees.map { _ in SubtreeMemory() } }

  /// Goes on to another frame of a movie. Files stay open, since views may come and go.
  func beginFrame(budget: Budget) {
    self.budget = budget
    images.endFrame()
    texts.sweep()
    subtrees?.sweep()
  }

  func endRender() {
    if images.hasFailures { forgetSubtrees() }
    images.endRender()
    imageSets.sweep()
    symbols.sweep()
    players.sweep()
    tables.sweep()
    texts.sweep()
    subtrees?.sweep()
  }

  func measure(_ text: Text, width: Double?) throws -> TextMetrics {
    try texts.measure(withSizedImages(text), width: width, budget: budget)
  }

  func measure(_ image: Image) throws -> Size {
    image.size(ofPixels: try open(image).facts.size)
  }

  func variant(of image: Image, for traits: Traits) throws(RenderError) -> Image.Variant {
    guard image.isSet else { return (try likeness(named: image, for: traits), false) }
    do throws(RenderError) {
      let set = try imageSets.value(for: image.source.verbatim) { () throws(RenderError) in
        try loader.imageSet(image.source, budget: budget)
      }
      var variant = try set.variant(of: image, for: traits)
      guard image.isSymbolSet else { return variant }
      let template = variant.image.source
      variant.image.source = try symbols.value(for: template.verbatim) { () throws(RenderError) in
        try loader.symbol(inTemplate: template, budget: budget)
      }
      return variant
    } catch {
      // Drawing fails on the folder too, and turns to the placeholder.
      guard error.isMissingAsset, image.placeholder != nil else { throw error }
      return (image, false)
    }
  }

  /// A file of the symbol's name wins.
  private func likeness(named image: Image, for traits: Traits) throws(RenderError) -> Image {
    guard let symbol = SystemSymbol(image.source, direction: traits.direction),
      !images.hasFile(image.source, budget: budget)
    else { return image }
    var likeness = image
    likeness.source = try symbols.value(for: "\(symbol)".verbatim) { () throws(RenderError) in
      try loader.likeness(of: symbol, budget: budget)
    }
    likeness.tintColor = image.tintColor ?? Color("tint")
    return likeness
  }

  func facts(ofImage source: String) throws(RenderError) -> ImageFacts {
    try images.facts(of: source, budget: budget)
  }

  func facts(of video: Image.Video) throws(RenderError) -> ImageFacts {
    try images.facts(of: video, budget: budget)
  }

  /// Decodes an image that has a placeholder, so that it is known to be broken if it is.
  func tryOut(_ image: Image, workers: Workers) {
    guard image.placeholder != nil, (try? open(image).lack == nil) == true else { return }
    images.tryOut(image.file, workers: workers)
  }

  /// A file that is missing counts as a still. Drawing reports it, if it shows.
  func playback(of image: Image) throws(RenderError) -> Playback? {
    do {
      guard try open(image).lack == nil else { return nil }
    } catch {
      guard error.isMissingAsset else { throw error }
      return nil
    }
    // A movie prepares its Lotties before its first frame.
    if try open(image).facts.isTree { _ = try player(of: image.file) }
    return try images.playback(of: image.file, budget: budget)
  }

  func tree(ofImage source: String, at time: Double) throws(RenderError) -> ImageTree {
    try player(of: source).tree(at: time)
  }

  private func player(of source: String) throws(RenderError) -> LottiePlayer {
    let lottie = try images.lottie(source, budget: budget)
    guard lottie.depth <= spareLevels else {
      lacksStack = true
      throw limits.tooDeep
    }
    if counted.insert(source.verbatim).inserted { budget.widen(forParts: lottie.viewCount) }
    return try players.value(for: source.verbatim) { () throws(RenderError) in
      let own = lottie.scene.fonts
      let store =
        own.isEmpty
        ? texts
        : TextStore(
          fonts: fonts + own, library: library, grid: grid, loader: loader, remembers: true)
      return try LottiePlayer(lottie.scene, named: source, texts: store, in: self)
    }
  }

  /// `index` is its place in the scene's `audio`.
  func sound(of audio: Scene.Audio, at index: Int) throws(RenderError) -> SoundFile {
    do {
      return try images.sound(of: audio, budget: budget)
    } catch {
      throw error.located(at: "audio[\(index)]")
    }
  }

  func lookUpTable(_ source: String) throws(RenderError) -> LookUpTable {
    try tables.value(for: source.verbatim) { () throws(RenderError) in
      try loader.lookUpTable(source, budget: budget)
    }
  }

  func marks(of text: Text, in size: Size, visible: Rect) throws(RenderError) -> TextMarks {
    try texts.marks(of: withSizedImages(text), in: size, visible: visible, budget: budget)
  }

  func lines(of text: Text, in size: Size) throws(RenderError) -> (
    lines: [Text.Line], isTruncated: Bool
  ) {
    try texts.lines(of: withSizedImages(text), in: size, budget: budget)
  }

  private func withSizedImages(_ text: Text) throws(RenderError) -> Text {
    var sized = text
    for (index, run) in text.runs.enumerated() where run.size == nil {
      if let source = run.image { sized.runs[index].size = try facts(ofImage: source).size }
    }
    return sized
  }
}
