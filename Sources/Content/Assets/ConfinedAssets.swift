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
  /// The real path, with a slash at its end.
  private let folder: String?

  /// Makes a provider of some parts and no file.
  public init(parts: [String: [UInt8]] = [:]) {
    self.parts = parts.mapValues { FileBytes($0) }
    folder = nil
  }

  /// Makes a provider. It throws if `folder` is not a folder.
  public init(folder: String?, parts: [String: [UInt8]] = [:]) throws(RenderError) {
    self.parts = parts.mapValues { FileBytes($0) }
    self.folder = try folder.map { folder throws(RenderError) in
      guard let real = (folder + "/.").realPath else {
        throw RenderError(.option, "assets: \(folder) is not a folder")
      }
      return real == "/" ? real : real + "/"
    }
  }

  /// Gives a part, or else reads a file inside the folder.
  public func asset(for request: AssetRequest) throws(RenderError) -> Asset {
    if let part = parts[request.name] { return Asset(part) }
    guard let path = confinedPath(of: request.name) else { throw RenderError(.asset, refusal) }
    return try Asset(contentsOf: path, limit: request.byteLimit)
  }

  private func confinedPath(of name: String) -> String? {
    let climbs = name.utf8.split(separator: UInt8(ascii: "/")).contains {
      $0.elementsEqual("..".utf8)
    }
    guard let folder, !climbs, !name.hasPrefix("/"), let real = (folder + name).realPath else {
      return nil
    }
    return real.utf8.starts(with: folder.utf8) ? real : nil
  }
}
