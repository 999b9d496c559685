import ViewRaster

/// One scene of a pack, drawn and held to the platform's rules.
struct PackSticker: Sendable {
  /// The scene, with its changes applied and its own options taken out into `options`.
  let scene: Scene
  let options: ExportOptions
  let export: Export
  /// The name starts with the sticker's number, so no two are alike.
  let stem: String
  let emojis: [String]
  let warnings: [Diagnostic]
  let inputFiles: [String]

  var file: String { stem + "." + export.format.fileExtension }
  var moves: Bool { export.format.isAnimated }
  var accessibilityText: String? { scene.sticker?.accessibilityText }

  init(
    _ read: Scene, from source: (stem: String, path: String), number: Int,
    for request: Pack.Request,
    renderer: Renderer
  ) throws(RenderError) {
    let platform = request.platform
    var scene = read
    inputFiles =
      scene.source.path == nil ? [] : request.options.inputFiles(of: scene, limits: renderer.limits)
    let given = try Self.emojis(of: scene, for: platform)
    emojis = Array(given.prefix(platform.emojiCounts?.upperBound ?? 0))

    var asked = request.options
    if asked.preset == nil {
      asked.preset = try Self.preset(for: scene, in: request, renderer: renderer)
    }
    options = try asked.applied(to: &scene, limits: renderer.limits).withPreset
    let moves = options.format?.isAnimated == true
    try platform.check(
      scene.sticker?.accessibilityText ?? "", as: "an accessibilityText",
      atMost: (moves ? platform.longestAnimatedText : nil) ?? platform.longestAccessibilityText)
    let rules = moves ? platform.animatedPreset : platform.preset
    export = try renderer.export(scene, options: options)
    let objections = rules.objections(to: export)
    guard objections.isEmpty else { throw RenderError(.scene, objections.joined(separator: "; ")) }

    let surplus = "\(platform.title) takes one emoji, so the others are left out"
    let isCut = !emojis.isEmpty && emojis.count < given.count
    warnings =
      export.warnings + (isCut ? [Diagnostic(surplus, at: Self.place, file: source.path)] : [])
    let digits = String(1000 + number % 1000).suffix(number < 100 ? 2 : 3)
    stem = [String(digits), source.stem.slug(joinedBy: "-")].compactMap { $0 }.joined(
      separator: "-")
    self.scene = scene
  }

  private static let place = "sticker.emojis"

  /// A scene in which anything moves is an animated sticker, unless a moment of it is asked for.
  private static func preset(for scene: Scene, in request: Pack.Request, renderer: Renderer)
    throws(RenderError) -> Preset
  {
    var changed = scene
    var options = try request.options.applied(to: &changed, limits: renderer.limits)
    guard options.time == nil else { return request.platform.preset }
    options.time = 0
    options.isStrict = false
    let moves = try renderer.inspect(changed, options: options).duration ?? 0 > 0
    return moves ? request.platform.animatedPreset : request.platform.preset
  }

  /// One text may hold several. A platform that takes only one is given the first.
  private static func emojis(of scene: Scene, for platform: PackPlatform) throws(RenderError)
    -> [String]
  {
    guard let counts = platform.emojiCounts else { return [] }
    let all = (scene.sticker?.emojis ?? []).flatMap { $0.filter { !$0.isWhitespace && $0 != "," } }
    if let other = all.first(where: {
      $0.isASCII || $0.unicodeScalars.first?.properties.isEmoji != true
    }) {
      throw RenderError(.scene, "expected emoji, but found \(String(other).quoted)", at: place)
    }
    guard counts.contains(all.count) || (counts.count == 1 && !all.isEmpty) else {
      let taken = counts.count == 1 ? "one" : "\(counts.lowerBound) to \(counts.upperBound)"
      throw RenderError(
        .scene, "\(platform.title) takes \(taken) emoji for each sticker, not \(all.count)",
        at: place)
    }
    return all.map(String.init)
  }
}
