@_exported import Assets
@_exported import Motion
import Subprocesses
import Typesetting
@_exported import ViewLayout
@_exported import ViewTree
import WorkerThreads

/// Draws scenes. One renderer can serve many threads at once, and they share its cache of decoded
/// images.
///
///     let scene = try Scene(contentsOfFile: "story.json")
///     let export = try Renderer().export(scene, options: ExportOptions(preset: .story))
///     try export.write(toFile: "story.jpg")
public struct Renderer: Sendable {
  /// What is told how far a movie has come.
  package typealias Progress = @Sendable (_ frame: Int, _ count: Int) -> Void

  /// Where images and fonts come from. By default a scene from a file may name any file, and any
  /// other scene those under its own folder or the working one. `FileAssets` grants every file, and
  /// `ConfinedAssets` just one folder.
  public var assets: any AssetProvider = NearbyAssets()
  /// How long one call may take. Past it, the call throws an error of the kind `deadline`.
  public var timeLimit: Duration?
  /// How many threads one render may use.
  package var threads: Int
  /// The threads that the renders of a batch share. Without it, each render has its own.
  package var team: Team?
  /// The decoded images that renders share.
  package let cache: TextureCache
  /// The fonts that every scene sees.
  package var fonts = FontLibrary.standard
  /// `urls` is nil while nothing may be fetched.
  package var urls: (any URLSource)?
  /// What starts ffmpeg.
  package var launcher: any Launcher = LocalLauncher()
  /// Is told of each frame of a movie that is drawn. An encoder may go through them several times.
  package var didDraw: Progress?
  package let limits: Limits

  /// The release of this package.
  public static let version = "2.0.0"

  /// Makes a renderer.
  ///
  /// - Parameters:
  ///   - limits: The sizes past which a scene is refused.
  ///   - cacheBytes: The most memory that decoded image files may keep between renders.
  ///   - threads: How many threads one render may use; all cores by default. The bytes do not
  ///     depend on it.
  public init(limits: Limits = Limits(), cacheBytes: Int = 128 << 20, threads: Int? = nil) {
    self.limits = limits
    self.threads = threads ?? Workers.available
    cache = TextureCache(capacity: cacheBytes)
  }

  /// Draws a scene and gives its pixels. Options about the file format play no part.
  public func render(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError)
    -> Picture
  {
    try RenderContext(self, remembers: false).render(scene, options: options)
  }

  /// Draws a scene and encodes it.
  public func export(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError)
    -> Export
  {
    try RenderContext(self, remembers: false).export(scene, options: options)
  }

  /// Draws each frame of a scene in turn, and hands it over with its time in seconds. The options'
  /// `fps` and `duration` say which frames there are.
  public func frames(
    of scene: Scene, options: ExportOptions = ExportOptions(),
    _ receive: (_ picture: Picture, _ time: Double) throws -> Void
  ) throws {
    try RenderContext(self).frames(of: scene, options: options, receive)
  }

  /// Lays a scene out without drawing it. Options about the picture and its file play no part.
  public func inspect(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError)
    -> Inspection
  {
    try RenderContext(self, remembers: false).inspect(scene, options: options)
  }
}
