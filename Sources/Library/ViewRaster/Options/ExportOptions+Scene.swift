import Options

extension ExportOptions {
  /// Gives a scene the changes and the appearance, and takes its `export` in. What is left draws
  /// the same picture as the two did before.
  package func applied(to scene: inout Scene, limits: Limits) throws(RenderError) -> ExportOptions {
    do {
      var options = try completed(by: &scene)
      try options.withPreset.check()
      try scene.apply(options.changes, limits: limits)
      try scene.expand(limits: limits)
      scene.appearance = options.appearance ?? scene.appearance
      if options.direction != nil || options.locale != nil {
        scene.layoutDirection = options.traits.direction
      }
      scene.scale = options.device?.scale ?? scene.scale
      scene.safeAreaInsets =
        options.safeArea ?? options.device?.safeAreaInsets ?? scene.safeAreaInsets
      options.size = options.size ?? options.device?.size
      scene.export = [:]
      options.changes = []
      return options
    } catch {
      throw error.kind == .option ? error : error.located(file: scene.source.name)
    }
  }

  /// The files that a scene names, before and after these options' changes.
  package func inputFiles(of scene: Scene, limits: Limits) -> [String] {
    guard !changes.isEmpty || !scene.export.isEmpty || scene.needsExpanding else {
      return scene.inputFiles
    }
    var changed = scene
    _ = try? applied(to: &changed, limits: limits)
    return scene.inputFiles + changed.inputFiles
  }

  /// The options, with a scene's `export` for those that are not set. An unknown one is a warning,
  /// which the scene is given.
  private func completed(by scene: inout Scene) throws(RenderError) -> ExportOptions {
    guard !scene.export.isEmpty else { return self }
    let table = Self.table
    var stated = ExportOptions()
    for (name, value) in scene.export.sorted(by: { $0.key < $1.key }) {
      let place = "export." + name.prefix(60).withoutControls
      guard let option = table.option(named: name) else {
        let message = "unknown option \(name.quoted)" + name.suggestion(from: table.names)
        scene.source.warnings.append(Diagnostic(message, at: place))
        continue
      }
      try blaming(place) { () throws(RenderError) in try option.apply(&stated, value) }
    }
    try blaming("export") { () throws(RenderError) in try stated.checkWithoutScene() }
    var options = self
    options.fill(from: stated)
    return options
  }

  /// A wrong option in a scene is the scene's fault, and not the call's.
  private func blaming(_ place: String, _ body: () throws(RenderError) -> Void) throws(RenderError)
  {
    do {
      try body()
    } catch {
      throw RenderError(.scene, error.diagnostic.message, at: place)
    }
  }

  /// The options, with the preset's for those that are not set.
  package var withPreset: ExportOptions {
    guard let preset else { return self }
    var options = self
    options.fill(from: preset.options)
    if preset.timing != nil, time == nil { options.format = options.format?.animated }
    return options
  }

  /// Takes from weaker options what is not set. Another preset displaces what they say of the file,
  /// one way to give the size displaces the others, and another device what they say of the window.
  package mutating func fill(from weaker: ExportOptions) {
    if preset == nil || preset == weaker.preset {
      if scale == nil, !hasOutputSize {
        scale = weaker.scale
        longestSide = weaker.longestSide
      }
      if scale == nil, longestSide == nil {
        width = width ?? weaker.width
        height = height ?? weaker.height
      }
      preset = weaker.preset
      format = format ?? weaker.format
      maxBytes = maxBytes ?? weaker.maxBytes
    }
    changes = weaker.changes + changes
    if device == nil || device == weaker.device {
      size = size ?? weaker.size
      safeArea = safeArea ?? weaker.safeArea
    }
    device = device ?? weaker.device
    root = root ?? weaker.root
    appearance = appearance ?? weaker.appearance
    locale = locale ?? weaker.locale
    contentSize = contentSize ?? weaker.contentSize
    direction = direction ?? weaker.direction
    showsWholeContent = showsWholeContent || weaker.showsWholeContent
    fit = fit ?? weaker.fit
    view = view ?? weaker.view
    trims = trims ?? weaker.trims
    outline = outline ?? weaker.outline
    margin = margin ?? weaker.margin
    background = background ?? weaker.background
    colorSpace = colorSpace ?? weaker.colorSpace
    time = time ?? weaker.time
    duration = duration ?? weaker.duration
    fps = fps ?? weaker.fps
    loop = loop ?? weaker.loop
    quality = quality ?? weaker.quality
    isStrict = isStrict ?? weaker.isStrict
    isAsPlaced = isAsPlaced ?? weaker.isAsPlaced
    showsDebugOverlay = showsDebugOverlay ?? weaker.showsDebugOverlay
  }
}
