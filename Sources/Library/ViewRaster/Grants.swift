import Options
import Typesetting

/// What the operator grants to scenes, and holds them to. No scene or request can set these.
package struct Grants: Sendable {
  package var limits = Limits()
  /// Folders of fonts that every scene sees.
  package var fontFolders: [String] = []
  package var urlPrefixes: [String] = []

  package var resources = AppResources()

  /// Folders that rows and piped scenes may read. Scenes see the catalogs in them.
  package var catalogs: [String] { resources.catalogs }

  /// Grants nothing, under the default limits.
  package init() {}

  /// The flags that `render` and the service share.
  package static var table: OptionTable<Grants> {
    OptionTable(
      [
        Option("fonts", .text("DIR"), "A folder of fonts that every scene sees; repeatable") {
          $0.fontFolders.append($1)
        },
        Option("allow-url", .text("PREFIX"), "Fetch assets under this http(s) URL; repeatable") {
          $0.urlPrefixes.append($1)
        },
      ] + Limits.table.rows(at: \.limits))
  }

  /// The command's table has `--assets`, which in the service means more.
  package static var commandTable: OptionTable<Grants> {
    let assets = Option<Grants>(
      "assets", .text("DIR"), "Catalogs, and files that rows and piped scenes may read; repeatable"
    ) {
      $0.resources.catalogs.append($1)
    }
    return OptionTable([assets] + table.options)
  }

  /// Reads a scene, a xib or a storyboard.
  package func scene(at path: String, for options: ExportOptions) throws(RenderError) -> Scene {
    try SceneFile(path: path, limits: limits).scene(for: options, resources: resources)
  }

  /// The files that every scene is given.
  package var inputFiles: [String] {
    fontFolders.flatMap { (try? FontLibrary.paths(in: $0)) ?? [] }
  }

  /// A scene's file, and those that it names if it can be read.
  package func inputFiles(ofSceneAt path: String, for options: ExportOptions) -> [String] {
    (try? scene(at: path, for: options)).map { options.inputFiles(of: $0, limits: limits) } ?? [
      path
    ]
  }

  package func renderer(cacheBytes: Int = 128 << 20) throws(RenderError) -> Renderer {
    var renderer = Renderer(limits: limits, cacheBytes: cacheBytes)
    renderer.assets = NearbyAssets(granting: catalogs)
    try renderer.allowURLs(under: urlPrefixes)
    for folder in fontFolders { try renderer.addFonts(inFolder: folder) }
    return renderer
  }
}
