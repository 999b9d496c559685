import ViewRaster
import WorkerThreads

/// Stickers that are drawn, and that their platform takes.
package struct Pack: Sendable {
  /// What `render pack` is asked for.
  package struct Request: Sendable {
    /// Whose rules hold.
    package var platform: PackPlatform
    /// What users see, and who made it.
    package var name, author: String
    /// The options of every sticker. Without a preset, they take the platform's.
    package var options: ExportOptions

    /// What the scenes may use.
    package var grants = Grants()

    package init(platform: PackPlatform, name: String, author: String, options: ExportOptions) {
      self.platform = platform
      self.name = name
      self.author = author
      self.options = options
    }
  }

  let stickers: [PackSticker]
  let request: Request
  private let renderer: Renderer

  package var warnings: [Diagnostic] { stickers.flatMap(\.warnings) }
  var name: String { request.name }
  var author: String { request.author }
  /// The version changes with the pictures, so that a phone loads them again.
  var version: String { Self.checksum(of: stickers.lazy.map(\.export.bytes).joined()) }

  /// Draws the scenes. The error names every one that fails or that the platform would refuse.
  package init(
    _ request: Request, scenes: [(stem: String, path: String)], renderer: Renderer,
    read: @Sendable (_ path: String) throws(RenderError) -> Scene,
    didFinish: @Sendable (_ warnings: [Diagnostic]) -> Void
  ) throws(RenderError) {
    let platform = request.platform
    try platform.check(request.name, as: "a name", atMost: platform.longestName)
    try platform.check(request.author, as: "an author", atMost: platform.longestAuthor)
    let counts = platform.stickerCounts
    guard counts.contains(scenes.count) else {
      let taken = "\(counts.lowerBound) to \(counts.upperBound) stickers"
      throw RenderError(.scene, "\(platform.title) takes \(taken) in a pack, not \(scenes.count)")
    }
    var renderer = renderer
    renderer.team = Team(size: Workers.available)
    let numbered = Array(zip(1..., scenes))
    let results = try Workers(team: renderer.team).map(numbered) { [renderer] number, scene in
      let result = Result { () throws(RenderError) in
        try PackSticker(
          read(scene.path), from: scene, number: number, for: request, renderer: renderer)
      }
      didFinish((try? result.get())?.warnings ?? [])
      return result.mapError { $0.located(file: scene.path) }
    }
    try RenderError.throwIfAny(results.compactMap(\.failure), of: scenes.count, "stickers")
    stickers = results.compactMap { try? $0.get() }
    self.request = request
    self.renderer = renderer
    let still = zip(scenes, stickers).first { !$1.moves }?.0
    if let still, !platform.takesMixture, stickers.contains(where: \.moves) {
      let rule = "\(platform.title) takes no still sticker in a pack of animated ones"
      throw RenderError(
        .scene, rule + "; give it an animation, or a pack of its own", file: still.path)
    }
  }

  /// The name in ASCII words. Where those leave letters out, or with `isTaken`, a checksum of the
  /// whole name keeps it apart from other packs'.
  func identifier(atMost longest: Int, isTaken: Bool = false) -> String {
    let words = name.slug(joinedBy: "_") ?? "pack"
    let isWhole = name.allSatisfy(\.isASCII) && name.count <= 60 && name.slug(joinedBy: "") != nil
    if isWhole, !isTaken, words.count <= longest { return words }
    let checksum = Self.checksum(of: name.utf8)
    let start = words.prefix(longest - 1 - checksum.count).split(separator: "_")
    return (start + [checksum[...]]).joined(separator: "_")
  }

  /// The first sticker at another size, with its outline and margin in proportion.
  func icon(
    width: Int, height: Int, format: ImageFormat, maxBytes: Int = .max, on background: Color? = nil
  ) throws(RenderError) -> Export {
    let first = stickers[0]
    let ratio = Double(min(width, height)) / Double(max(first.export.width, first.export.height))
    var options = first.options
    options.preset = nil
    options.scale = nil
    options.longestSide = nil
    options.width = width
    options.height = height
    options.outline?.width *= ratio
    options.margin = options.margin.map { Int(Double($0) * ratio) }
    options.background = options.background ?? background
    options.time = options.time ?? first.export.startTime
    options.format = format
    options.maxBytes = maxBytes
    return try renderer.export(first.scene, options: options)
  }

  /// FNV-1a.
  private static func checksum(of bytes: some Sequence<UInt8>) -> String {
    String(bytes.reduce(UInt32(0x811C_9DC5)) { ($0 ^ UInt32($1)) &* 0x0100_0193 })
  }
}

extension PackPlatform {
  func check(_ text: String, as role: String, atMost longest: Int) throws(RenderError) {
    guard text.utf16.count > longest else { return }
    let taken = "\(role) of up to \(longest) characters"
    throw RenderError(.scene, "\(title) takes \(taken), not \(text.utf16.count)")
  }
}

extension String {
  /// The text's first ASCII words, which every platform takes in a file's name, or nil if it has
  /// none.
  func slug(joinedBy separator: String) -> String? {
    let words = lowercased().prefix(60).split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    return words.isEmpty ? nil : words.joined(separator: separator)
  }
}
