import Options

extension ExportOptions {
  /// The options that change layout and messages, which inspecting shares.
  static var layoutRows: [Option<ExportOptions>] {
    [
      Option("strict", .flag, "Treat warnings as errors") { $0.isStrict = $1 },
      Option("set", .change, "Change a view, as in title.text=Hello; repeatable") {
        $0.changes.append($1)
      },
      Option(
        "size", .size, "Lay the scene out again for this size in points; 393xfit finds the height"
      ) {
        $0.size = $1
      },
      Option(
        "device", .choice("NAME", of: Scene.Device.allCases.map(\.name), Scene.Device.init(name:)),
        "A device's size, scale and safe area, as in \"iPhone 15\""
      ) { $0.device = $1 },
      Option("safe-area", .coordinates("T,L,B,R", counts: [4]), "The safe area's insets, in points")
      {
        $0.safeArea = EdgeInsets(top: $1[0], left: $1[1], bottom: $1[2], right: $1[3])
      },
      Option("root", .text("ID"), "The controller, cell or view of a xib or a storyboard") {
        $0.root = $1
      },
      Option(
        "appearance", .choice("light|dark", of: Appearance.names, Appearance.init(name:)),
        "Which value colours take, in place of the scene's"
      ) { $0.appearance = $1 },
      Option(
        "locale",
        .text("TAG", "a language tag, such as de or pt-BR", example: "de") {
          LanguageTag.isWellFormed($0) ? $0 : nil
        },
        "The language of the file's strings and images"
      ) { $0.locale = $1 },
      Option(
        "content-size", .choice("NAME", of: ContentSize.names, ContentSize.init(name:)),
        "A Dynamic Type size, as in extraLarge or accessibilityMedium"
      ) { $0.contentSize = $1 },
      Option(
        "direction",
        .choice("leftToRight|rightToLeft", of: LayoutDirection.names, LayoutDirection.init(name:)),
        "The layout direction, in place of the locale's"
      ) { $0.direction = $1 },
      Option("time", .notNegative("SECONDS"), "Show this moment of the scene's motion") {
        $0.time = $1
      },
    ]
  }

  /// The options that choose what is taken from a xib or a storyboard.
  package static var importTable: OptionTable<ExportOptions> {
    OptionTable(layoutRows.filter { $0.usage.name == "root" || traitNames.contains($0.usage.name) })
  }

  /// The values of those options that an imported scene must go on being drawn with.
  package var importedTraits: [String: String] {
    let values = [device?.name, locale, contentSize?.rawValue, direction?.rawValue]
    return Dictionary(uniqueKeysWithValues: zip(Self.traitNames, values)).compactMapValues { $0 }
  }

  private static let traitNames = ["device", "locale", "content-size", "direction"]

  /// The options that shape a picture, as flags and as query parameters.
  package static var table: OptionTable<ExportOptions> {
    let formats = ImageFormat.allCases.map(\.rawValue)
    let rows: [Option<ExportOptions>] = [
      Option("scale", .positive("N"), "Pixels per point, in place of the scene's") {
        $0.scale = $1
      },
      Option("width", .whole("PX"), "Output width") { $0.width = $1 },
      Option("height", .whole("PX"), "Output height") { $0.height = $1 },
      Option(
        "fit", .choice("contain|cover|backdrop", of: Fit.names) { Fit(name: $0) },
        "With width and height: pad (default), crop, or pad with a blurred copy"
      ) { $0.fit = $1 },
      Option("longest-side", .whole("PX"), "Output size by the longer side") {
        $0.longestSide = $1
      },
      Option("view", .text("ID"), "Show this view alone, upright, with all that it paints") {
        $0.view = $1
      },
      Option("as-placed", .flag, "Keep the view's rotation and scale in the window") {
        $0.isAsPlaced = $1
      },
      Option("trim", .flag, "Cut transparent edges away") { $0.trims = $1 },
      Option("outline", .outline, "Add a die-cut edge, white by default") { $0.outline = $1 },
      Option("margin", .whole("PX", 0...16_000), "Leave room around the picture") {
        $0.margin = $1
      },
      Option("background", .color, "Put a colour behind the picture") { $0.background = $1 },
      Option(
        "color-space", .choice("srgb|display-p3", of: Color.Space.names, Color.Space.init(name:)),
        "The space of compositing and of the file (srgb)"
      ) { $0.colorSpace = $1 },
      Option("duration", .positive("SECONDS"), "How long motion lasts; until all has played once") {
        $0.duration = $1
      },
      Option("fps", .positive("N"), "Frames a second, from 1 to 120 (30)") { $0.fps = $1 },
      Option(
        "loop", .whole("N", 0...65_535), "How often an animated image plays; 0 is for ever (0)"
      ) { $0.loop = $1 },
      Option(
        "format", .choice("NAME", of: formats, ImageFormat.init(name:)),
        formats.joined(separator: ", ")
      ) { $0.format = $1 },
      Option(
        "quality", .whole("N", 1...100),
        "JPEG, WebP and video quality (\(defaultQuality)); WebP is lossless at 100"
      ) {
        $0.quality = $1
      },
      Option(
        "max-bytes", .whole("N"), "Lower the quality, then the frame rate, until the file fits"
      ) {
        $0.maxBytes = $1
      },
      Option(
        "preset", .choice("NAME", of: Preset.allCases.map(\.name), Preset.init(name:)),
        "A platform's options; an explicit option wins"
      ) { $0.preset = $1 },
      Option("debug", .flag, "Overlay each view's frame, bounds, anchor point and id") {
        $0.showsDebugOverlay = $1
      },
    ]
    return OptionTable(layoutRows + rows)
  }
}

extension ValueForm<Outline> {
  fileprivate static var outline: Self {
    text(
      "PX[:COLOUR]", "a width in pixels and perhaps a colour, such as 8 or 8:black",
      example: "8:white"
    ) { text in
      let halves = text.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(
        \.trimmed)
      guard let width = Double(halves[0]), width >= 0,
        let color = halves.count == 2 ? ValueForm<Color>.color(halves[1]) : .white
      else { return nil }
      return Outline(width: width, color: color)
    }
  }
}
