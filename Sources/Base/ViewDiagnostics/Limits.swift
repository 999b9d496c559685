/// The sizes past which a scene is refused, before the memory is spent.
public struct Limits: Hashable, Sendable {
  /// The size of a scene file, in bytes.
  public var sceneBytes = 64_000_000
  /// The number of views, masks included.
  public var views = 200_000
  /// The depth of the tree, in which the root is 1. Each level takes some stack space.
  public var depth = 200
  /// The longer side of the output, in pixels. Cairo allows no more than the default.
  public var outputSide = Limits.longestSide
  /// The area of the output, in pixels.
  public var outputPixels = 120_000_000
  /// The area of a source image, in pixels. Until it is set, a JPEG or a tiled HEIC may have a
  /// phone's 200 MP, since those are reduced as they are decoded.
  public var imagePixels = 120_000_000 { didSet { photoPixels = imagePixels } }
  /// The same, for an image that is never held whole.
  package private(set) var photoPixels = 210_000_000
  /// The bytes that one render holds at a time in groups, masks, blurs and decoded images.
  public var offscreenBytes = 2 << 30
  /// The bytes that one render may fetch from URLs, where they are allowed.
  public var urlBytes = 64_000_000
  /// The frames of an animated export, or of an animated image.
  public var frames = 36_000
  /// The seconds of an animated export.
  public var seconds: Double = 600
  /// The steps, of about a nanosecond each, that a small scene may spend on each of layout, text,
  /// decoding, paths, painting and motion, for each frame. The allowances grow with a scene's views
  /// and its output.
  public var work = 1_000_000_000

  /// The most that `outputSide` can be.
  package static let longestSide = 32_767

  /// Makes the default limits.
  public init() {}

  /// Throws if a tree has too many views, or is too deep.
  @inlinable package func check(views count: Int, depth level: Int) throws(RenderError) {
    if count > views { throw tooManyViews }
    if level > depth { throw tooDeep }
  }

  @usableFromInline var tooManyViews: RenderError {
    RenderError(.limit, "the scene has more views than the limit of \(views.grouped)")
  }

  /// The error for a file past `sceneBytes`.
  package var sceneTooLarge: RenderError {
    RenderError(.limit, "the scene file is larger than the limit of \(sceneBytes.grouped) bytes")
  }

  /// The values in a scene file. Real ones take more than four bytes each.
  package var sceneValues: Int { max(sceneBytes / 4, 1000) }

  /// The path segments and the items of lists in a scene file, which take far more memory than
  /// text.
  package var sceneParts: Int { max(sceneBytes / 16, 1000) }

  package var tooManyParts: RenderError {
    let limit = "the limit of \(sceneParts.grouped)"
    return RenderError(.limit, "the scene has more path segments and list items than \(limit)")
  }

  @usableFromInline package var tooDeep: RenderError {
    RenderError(.limit, "the scene is nested deeper than the depth limit of \(depth.grouped)")
  }
}

extension Int {
  /// The number with commas between the thousands.
  package var grouped: String {
    self < 1000
      ? String(self) : (self / 1000).grouped + "," + String(String(self % 1000 + 1000).dropFirst())
  }
}
