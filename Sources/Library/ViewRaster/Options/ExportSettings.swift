/// The options of one export, with the scene's own, the preset's and every default filled in. What
/// is still optional here may be absent from an export.
struct ExportSettings {
  /// The ways to say how large the output is.
  enum OutputSize {
    /// Pixels per point.
    case scale(Double)
    case longestSide(Double)
    /// One side may be left to follow the picture's shape.
    case sides(width: Double?, height: Double?)

    var scale: Double? { if case .scale(let scale) = self { scale } else { nil } }
  }

  /// Another window to lay the scene out for.
  let window: Size?
  /// Whether the window grows until its scroll views show all that they hold.
  let unrolls: Bool
  let traits: Traits
  let view: String?
  let isAsPlaced: Bool
  /// Whether what is painted outside the root shows. Only a window cuts a sticker.
  let showsOverflow: Bool
  let trims: Bool

  let size: OutputSize
  let fit: ExportOptions.Fit
  /// Whether `cover` gives way to `backdrop` where it would cut a label or a sticker.
  let avoidsCutting: Bool
  /// The pixels on each side that the outline and the margin take.
  let border: Int

  let outline: Outline
  let background: Color
  let showsDebugOverlay: Bool
  let colorSpace: Color.Space

  /// The one moment to show.
  let time: Double?
  /// The seconds to export, in place of the time that the motion takes to play once.
  let duration: Double?
  let fps: Double
  let plays: Int

  let format: ImageFormat
  let quality: Int
  let maxBytes: Int?
  /// The preset whose platform the file is held to.
  let platform: Preset?
  let isStrict: Bool

  /// `given` have been applied to the scene.
  init(_ given: ExportOptions, scene: Scene) throws(RenderError) {
    let options = given.withPreset
    try options.check()
    window = options.size
    view = options.view
    isAsPlaced = options.isAsPlaced ?? false
    trims = options.trims ?? false
    showsOverflow = (trims || options.preset?.trims == true) && scene.size ?? window == nil

    if let side = options.longestSide {
      size = .longestSide(Double(side))
    } else if options.hasOutputSize {
      size = .sides(width: options.width.map(Double.init), height: options.height.map(Double.init))
    } else {
      size = .scale(options.scale ?? scene.scale)
    }
    var traits = options.traits
    traits.device = options.device ?? scene.source.device
    (traits.appearance, traits.direction) = (scene.appearance, scene.layoutDirection)
    traits.scale = size.scale ?? .infinity
    (self.traits, unrolls) = (traits, options.showsWholeContent)
    fit = options.fit ?? .contain
    avoidsCutting = given.fit == nil && fit == .cover
    border = options.border

    let edge = options.outline ?? Outline(width: 0)
    outline = Outline(width: edge.width, color: edge.color.resolved(for: scene.appearance))
    background = options.background?.resolved(for: scene.appearance) ?? .clear
    showsDebugOverlay = options.showsDebugOverlay ?? false
    colorSpace = options.colorSpace ?? .sRGB

    time = options.time
    duration = options.duration ?? scene.duration
    fps = options.fps ?? 30
    plays = options.loop ?? 0

    format = options.format ?? .png
    quality = options.quality ?? ExportOptions.defaultQuality
    maxBytes = options.maxBytes
    // A still of a moving sticker is for a look, and not for its platform.
    let isPreview = time != nil && options.preset?.timing != nil && !format.isAnimated
    platform = isPreview ? nil : options.preset
    isStrict = options.isStrict ?? false
  }

  /// What the platform asks of a file that moves.
  var timing: Preset.Timing { (format.isAnimated ? platform?.timing : nil) ?? Preset.Timing() }
}
