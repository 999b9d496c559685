import Fetching
import FileAccess
import ViewTree

/// For a stranger's scene: the files that came with it, and those inside one folder.
///
/// No name leads out of the folder, whether by `..`, an absolute path or a symbolic link.
public struct ConfinedAssets: AssetProvider {
  /// The files that came with the scene, by the names that it calls them.
  package var parts: [String: FileBytes]
  /// One message for "missing" and "outside", so that it tells nothing about the disk.
  package var refusal = "it is neither one of the given parts nor a file in the assets folder"
  /// Real paths, each with a slash at its end.
  private var folders: [String] = []
  /// Where a template lies. Names start there first, and may lead into any of the folders.
  private var home: String?

  /// Makes a provider of some parts and no file.
  public init(parts: [String: [UInt8]] = [:]) {
    self.parts = parts.mapValues { FileBytes($0) }
  }

  /// Makes a provider. It throws if `folder` is not a folder.
  public init(folder: String?, parts: [String: [UInt8]] = [:]) throws(RenderError) {
    self.parts = parts.mapValues { FileBytes($0) }
    if let folder { folders = [try Self.realPath(of: folder, option: "assets")] }
  }

  /// The same, for a template that lies in or below a folder of them.
  package func forTemplate(in directory: String, of templates: String) throws(RenderError) -> Self {
    var assets = self
    assets.folders.append(try Self.realPath(of: templates, option: "templates"))
    assets.home = try Self.realPath(of: directory, option: "templates")
    return assets
  }

  /// Gives a part, or else reads a file inside the folder.
  public func asset(for request: AssetRequest) throws(RenderError) -> Asset {
    if let part = parts[request.name] { return Asset(part) }
    guard let path = confinedPath(of: request.name) else {
      let hint = request.name.isWebAddress ? "; nothing is fetched without --allow-url" : ""
      throw RenderError(.asset, refusal + hint)
    }
    return try Asset(contentsOf: path, for: request)
  }

  private static func realPath(of folder: String, option: String) throws(RenderError) -> String {
    guard let real = (folder + "/.").realPath else {
      throw RenderError(.option, "\(option): \(folder) is not a folder")
    }
    return real == "/" ? real : real + "/"
  }

  /// A path is judged by its spelling first, so that the disk is not asked about what lies outside.
  private func confinedPath(of name: String) -> String? {
    guard name.utf8.first != UInt8(ascii: "/") else { return nil }
    let fromHome = home.map { [($0 + name).withoutDots] } ?? []
    let paths = fromHome + (name.climbs ? [] : folders.prefix(1).map { $0 + name })
    return paths.lazy.filter(holds).compactMap(\.realPath).first(where: holds)
  }

  private func holds(_ path: String) -> Bool {
    folders.contains { path.utf8.starts(with: $0.utf8) }
  }
}
