@_exported import ViewDiagnostics
@_exported import ViewJSON

/// A tree of views in a window: all that is needed to draw one picture.
public struct Scene: Equatable, Sendable {
  /// The view tree.
  public var root: View { didSet { asRead = nil } }
  /// The number of the scene format that the scene is written in. It does not change the picture.
  public var version = Scene.formatVersion
  /// Which of their two values colours take.
  public var appearance = Appearance.light
  /// The window, in points: the root's superview and the canvas. Without it the canvas is the
  /// root's frame.
  public var size: Size?
  /// Pixels per point. Layout rounds to this grid.
  public var scale: Double
  /// Font files that the scene brings, as paths or `data:` URIs.
  public var fonts: [String] = []
  /// The part of the window that bars and cut-outs cover.
  public var safeAreaInsets = EdgeInsets()
  /// Which side `leading` is.
  public var layoutDirection = LayoutDirection.leftToRight
  /// Whether a required constraint gives way, with a warning, where several conflict. UIKit does
  /// that. Otherwise a conflict is an error.
  public var breaksConstraints = false
  /// Options of `render` by name, as in `["preset": "whatsapp"]`. Those of the call win.
  public var export: [String: String] = [:]
  /// What is heard in an MP4 or a WebM, beside the sound of its videos.
  public var audio: [Audio] = []
  /// The seconds that an animated export lasts. Without it, until the last video or timed view ends,
  /// or else until all has played once.
  public var duration: Double?
  /// The seconds at which `render test` keeps a golden each, in place of one of the model values.
  public var goldenTimes: [Double] = []
  /// What a pack says of the scene.
  public var sticker: Sticker?
  /// Where the scene came from. It is no part of the scene format, and `==` ignores it.
  public var source = Source()
  /// What the reader saw of the tree, until that changes. It spares walks through a long one, whose
  /// values are also known to lie within the format's ranges.
  package var asRead: (depth: Int, mayNeedExpanding: Bool)?

  /// The newest version of the scene format that this release reads.
  public static let formatVersion = 2

  /// Makes a scene.
  public init(root: View, size: Size? = nil, scale: Double = 1) {
    self.root = root
    self.size = size
    self.scale = scale
  }

  /// Whether two scenes describe the same picture in the same way.
  public static func == (a: Scene, b: Scene) -> Bool {
    a.appearance == b.appearance && a.size == b.size && a.scale == b.scale
      && a.fonts == b.fonts && a.export == b.export && a.sticker == b.sticker
      && a.safeAreaInsets == b.safeAreaInsets && a.duration == b.duration && a.audio == b.audio
      && a.goldenTimes == b.goldenTimes && a.breaksConstraints == b.breaksConstraints
      && a.layoutDirection == b.layoutDirection && a.root == b.root
  }

  /// What is known about the origin of a scene.
  public struct Source: Sendable {
    /// The name that messages call the scene by.
    public var name: String?
    /// The folder that relative image and font paths start from. The default is the working
    /// directory. A scene that came from no file reads only under those two.
    public var directory: String?
    /// The file that the scene was read from. Such a scene is its user's own, and may name any file.
    package var path: String?
    /// What reading had to warn about. Every render of the scene repeats these.
    public var warnings: [Diagnostic] = []
    /// Whether a warning that many views earn is given for the first alone.
    package var warnsOnce = false
    /// The sets that changes may name.
    package var sets: (any NamedSets)?
    /// The device that an interface file was imported for.
    package var device: Device?
    /// What messages call the views whose ids say nothing to a person, by those ids.
    package var captions: [String: String] = [:]
  }
}

/// The direction in which `leading` runs to `trailing`.
public enum LayoutDirection: String, CaseIterable, Sendable {
  case leftToRight, rightToLeft
}

extension Scene.Source {
  /// In an imported tree a path says nothing to a person. So a place such as `root.subviews[2] (id
  /// "a1B-2c-3D4")` gets the view's caption for it, or becomes its outlet's name.
  package func captioned(_ place: String) -> String {
    guard device != nil, let start = place.firstRange(of: " (id \"") else { return place }
    let id = String(place[start.upperBound...].dropLast(2))
    return captions[id].map { $0 + place[start.lowerBound...] } ?? id
  }

  package func captioned(_ warning: Diagnostic) -> Diagnostic {
    var named = warning
    named.place = warning.place.map(captioned)
    return named
  }
}
