/// What to show of a scene, how large, and in which file format. An option that is not set comes
/// from the scene's `export`, or else from the preset.
public struct ExportOptions: Hashable, Sendable {
  /// How a picture meets a width and a height of another shape.
  public enum Fit: String, CaseIterable, Sendable {
    /// All of it shows, centred on transparency.
    case contain
    /// The picture fills the output, centred and cropped.
    case cover
    /// All of it shows, centred over a blurred, opaque copy of itself that fills the rest.
    case backdrop
  }

  /// A die-cut edge around the picture's alpha.
  public typealias Outline = ViewTree.Outline

  /// A platform's set of options.
  public var preset: Preset?
  /// Whether a warning is an error.
  public var isStrict: Bool?
  /// New values for keys of the scene's views.
  public var changes: [Scene.Change] = []
  /// Another window size to lay the scene out for, in points. A height of `.infinity` is the one
  /// that the content asks for.
  public var size: Size?
  /// A phone or a tablet. It gives `size`, the scene's scale and `safeArea`, unless those are set.
  public var device: Scene.Device?
  /// What bars and cut-outs cover of the window, in place of the scene's.
  public var safeArea: EdgeInsets?
  /// What to take from a xib or a storyboard: an object id, a storyboard or reuse identifier, or a
  /// class. It counts where the file is read, in `Scene(contentsOfFile:for:)`.
  public var root: String?
  /// Which value colours take, in place of the scene's appearance.
  public var appearance: Appearance?
  /// A language tag such as `de` or `pt-BR`. It chooses a catalog's images, and the file's strings
  /// where that is read, in `Scene(contentsOfFile:for:)`.
  public var locale: String?
  /// The Dynamic Type size of fonts that have a text style; `large` by default.
  public var contentSize: ContentSize?
  /// Which side `leading` is, in place of the locale's and the scene's.
  public var direction: LayoutDirection?
  /// Whether a screen grows until its scroll views show all that they hold, and a view of a xib
  /// that is smaller than a screen keeps its own size on a device.
  package var showsWholeContent = false
  /// Pixels per point, in place of the scene's.
  public var scale: Double?
  /// The size of the output, in pixels. With one of the two, the other follows the picture's shape.
  public var width, height: Int?
  /// How the picture meets `width` and `height` together; `contain` by default. A story is `cover`,
  /// or `backdrop` where that would cut a label or a sticker.
  public var fit: Fit?
  /// The longer side of the output, in pixels.
  public var longestSide: Int?
  /// The id or path of one view to show alone, upright, with all that it paints.
  public var view: String?
  /// Whether `view` keeps its rotation and scale in the window.
  public var isAsPlaced: Bool?
  /// Whether transparent edges are cut away.
  public var trims: Bool?
  /// An edge around the picture, which fits inside the output's size.
  public var outline: Outline?
  /// Room around the outline, in pixels, which fits inside the output's size.
  public var margin: Int?
  /// A colour behind all of the output.
  public var background: Color?
  /// The space of compositing and of the file, which is tagged with it; sRGB by default.
  public var colorSpace: Color.Space?
  /// The second of the scene's motion that a still shows. Without it, a still shows the model
  /// values.
  public var time: Double?
  /// The seconds of an animated export, in place of the scene's.
  public var duration: Double?
  /// Frames a second, from 1 to 120; 30 by default.
  public var fps: Double?
  /// How often a GIF, an APNG or an animated WebP plays. 0, the default, is for ever.
  public var loop: Int?
  /// The file format; PNG by default.
  public var format: ImageFormat?
  /// The quality of JPEG, WebP and video, from 1 to 100; 90 by default.
  public var quality: Int?
  /// The largest file that will do. Quality, and then the frame rate, is lowered until it fits.
  public var maxBytes: Int?
  /// Whether each view's frame, bounds, anchor point and id are drawn over the picture.
  public var showsDebugOverlay: Bool?

  /// Makes options. Set the others as properties.
  public init(preset: Preset? = nil, scale: Double? = nil, format: ImageFormat? = nil) {
    self.preset = preset
    self.scale = scale
    self.format = format
  }

  package static let defaultQuality = 90

  /// The traits that the options themselves give.
  package var traits: Traits {
    var traits = Traits(device: device)
    (traits.locale, traits.contentSize) = (locale, contentSize ?? .large)
    traits.direction = direction ?? locale.map { LanguageTag($0).direction } ?? .leftToRight
    return traits
  }

  var hasOutputSize: Bool { width != nil || height != nil || longestSide != nil }

  /// The pixels on each side that the outline and the margin take.
  var border: Int { Int(saturating: (outline?.width ?? 0).rounded(.up)) + (margin ?? 0) }
}
