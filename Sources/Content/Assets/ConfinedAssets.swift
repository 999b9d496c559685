import Fetching
import FileAccess
import ViewTree

/// The assets of a stranger's scene: the files that came with it, and those inside one folder.
///
/// No name leads out of the folder, whether by `..`, an absolute path or a symbolic link. Files and
/// folders whose names start with a dot count as outside.
public struct ConfinedAssets: AssetProvider {
  /// The files that came with the scene, by the names that it calls them.
  package var parts = NamedValues<FileBytes>()
  /// One message for "missing" and "outside", so that it tells nothing about the disk.
  package var refusal = "it is neither one of the given parts nor a file in the assets folder"
  private var confinement = Confinement()
  /// The real path of the first folder, where names start.
  private var base: String?
  /// Where a template lies. Names start there first, and may lead into any of the folders.
  private var home: String?

  /// Makes a provider of some parts and no file.
  public init(parts: [String: [UInt8]] = [:]) {
    for (name, bytes) in parts { self.parts.insert(FileBytes(bytes), named: name) }
  }

  /// Makes a provider. It throws if `folder` is not a folder.
  public init(folder: String?, parts: [String: [UInt8]] = [:]) throws(RenderError) {
    self.init(parts: parts)
    if let folder { try admit(folder, option: "assets") }
  }

  /// The same, for a template that lies in or below a folder of them.
  package func forTemplate(in directory: String, of templates: String) throws(RenderError) -> Self {
    var assets = self
    try assets.admit(templates, option: "templates")
    assets.home = directory.eventualRealPath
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

  private mutating func admit(_ folder: String, option: String) throws(RenderError) {
    guard let real = (folder + "/.").realPath else {
      throw RenderError(.option, "\(option): \(folder) is not a folder")
    }
    base = base ?? real
    confinement.admit([real])
  }

  /// A path is judged by its spelling first, so that the disk is not asked about what lies outside.
  private func confinedPath(of name: String) -> String? {
    guard name.utf8.first != UInt8(ascii: "/"), name.fitsPath else { return nil }
    let paths = [home, name.climbs ? nil : base].compactMap { $0 }.map {
      name.path(from: $0).withoutDots
    }
    return paths.filter(confinement.holds).compactMap(\.realPath).first(where: confinement.holds)
  }
}
