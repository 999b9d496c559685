import Catalogs
import Fetching
import FileAccess
import SceneFormat
import Typesetting
import ViewRaster

/// A scene of the operator's, read once, with its own fonts loaded.
struct Template {
  private(set) var scene: Scene
  let targets: ChangeTargets
  let assets: ConfinedAssets
  let catalogs: CatalogIndex
  let fonts: FontLibrary

  /// `assets` are those that it may use. Messages call it by its name, and show no path.
  init(_ file: SceneFile, assets: ConfinedAssets, catalogs: CatalogIndex, renderer: Renderer)
    throws(RenderError)
  {
    scene = try file.scene(for: ExportOptions(), sets: catalogs)
    self.catalogs = catalogs
    targets = try ChangeTargets(in: scene, limits: renderer.limits)
    self.assets = assets
    let loader = AssetLoader(provider: assets, downloads: nil, origin: nil, limits: renderer.limits)
    fonts = try renderer.fonts.adding(loader.fonts(scene.fonts.filter { !$0.isWebAddress }))
    scene.fonts.removeAll { !$0.isWebAddress }
  }

  /// Draws it as it is, and gives the warnings. A missing image is only one of them, since requests
  /// may bring it.
  func tryOut(with shared: Renderer) throws(RenderError) -> [String] {
    var renderer = shared
    renderer.assets = assets
    renderer.fonts = fonts
    var options = ExportOptions()
    options.isStrict = false
    do {
      return try renderer.render(scene, options: options).warnings.map(\.description)
    } catch {
      guard error.isMissingAsset else { throw error }
      return [error.description]
    }
  }
}
