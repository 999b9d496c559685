import UIKit
import ViewTree

/// A live tree of views as a scene, with the files that the scene names.
///
/// On iOS, send both to the service. On Linux, a renderer draws them on any thread:
///
///     let capture = try Capture(of: canvas)
///     var renderer = Renderer()
///     renderer.assets = capture.assets
///     let export = try renderer.export(capture.scene, options: ExportOptions(preset: .story))
public struct Capture: Sendable {
  /// The view as it is now. The size is its bounds', and the scale is the screen's.
  public var scene: Scene
  /// The content of each image and font, by the name that the scene has for it.
  public var assets: [String: Data]

  /// Lays the view out if it needs that, and reads it. Its own position and transform play no part.
  @MainActor public init(of view: UIView) throws {
    view.layoutIfNeeded()
    try self.init(of: view.layer, keepsAnimations: true, namesClasses: false)
  }

  @MainActor package init(of layer: CALayer, keepsAnimations: Bool, namesClasses: Bool) throws {
    guard !layer.bounds.isEmpty else {
      throw RenderError(
        .scene,
        "the \(type(of: layer.delegate as? UIView ?? layer as AnyObject)) has no size; give it a frame"
      )
    }
    var walk = LayerWalk(keepsAnimations: keepsAnimations)
    walk.namesClasses = namesClasses
    let root = try walk.root(layer)
    scene = Scene(root: root, size: root.bounds.size, scale: Double(UIScreen.main.scale))
    assets = walk.assets
    scene.fonts = assets.keys.filter { $0.hasPrefix(Font.assetKind) }.sorted()
  }

  /// Writes `scene.json` and its files. The folder is made if it is not there.
  public func write(toFolder folder: String) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    let json = try encoder.encode(scene)
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    // The scene comes last, so it never names a file that is not there yet.
    for (name, data) in assets.map({ ($0, $1) }) + [("scene.json", json)] {
      try data.write(
        to: URL(fileURLWithPath: folder).appendingPathComponent(name), options: .atomic)
    }
  }
}
