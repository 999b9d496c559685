@_exported import ViewLayout
@_exported import ViewTree
import WorkerThreads

/// Draws scenes. One renderer can serve many threads at once, and they share its cache of decoded images.
///
///     let scene = try Scene(contentsOfFile: "story.json")
///     let export = try Renderer().export(scene, options: ExportOptions(preset: .story))
///     try export.write(toFile: "story.jpg")
public struct Renderer: Sendable {
  package var context: RenderContext

  /// The release of this package.
  public static let version = "1.0.0"

  /// Makes a renderer.
  ///
  /// - Parameters:
  ///   - limits: The sizes past which a scene is refused.
  ///   - cacheBytes: The most memory that decoded image files may keep between renders.
  ///   - threads: How many threads one render may use; all cores by default. The bytes do not depend on it.
  public init(limits: Limits = Limits(), cacheBytes: Int = 128 << 20, threads: Int? = nil) {
    context = RenderContext(
      limits: limits, cache: TextureCache(capacity: cacheBytes), workers: Workers(count: threads ?? Workers.available))
  }

  /// Draws a scene and gives its pixels. Options about the file format play no part.
  public func render(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError) -> Picture {
    try Job.run(scene, options: options, context: context) { job in
      Picture(bitmap: try job.draw(), warnings: try job.finish())
    }
  }

  /// Draws a scene and encodes it.
  public func export(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError) -> Export {
    try Job.run(scene, options: options, context: context) { try $0.export() }
  }

  /// Lays a scene out without drawing it. Of the options, only `size` and `isStrict` play a part.
  public func inspect(_ scene: Scene, options: ExportOptions = ExportOptions()) throws(RenderError) -> Inspection {
    try Job.run(scene, options: options, context: context) { job in
      let placed = try job.layOut()
      return Inspection(root: placed.root, canvas: placed.canvas, warnings: try job.finish())
    }
  }
}

/// What a render may use.
package struct RenderContext: Sendable {
  package let limits: Limits
  package let cache: TextureCache
  package var workers: Workers
  package var assets = AssetSource.files
}
