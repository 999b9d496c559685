import Fetching
import FileAccess
import ViewTree

/// What a renderer reads by default. A scene from a file may name any file. Any other may be a
/// stranger's, so it reads only under its own folder, the working folder and what is granted.
package struct NearbyAssets: AssetProvider {
  private let granted: Confinement

  /// Grants some more folders or files.
  package init(granting paths: [String] = []) { granted = Confinement(paths) }

  package func asset(for request: AssetRequest) throws(RenderError) -> Asset {
    if request.isFromSceneFile || request.name.isWebAddress || !request.name.fitsPath {
      return try FileAssets().asset(for: request)
    }
    let folder = (request.sceneDirectory ?? ".").eventualRealPath
    let path = request.name.path(from: folder).withoutDots.eventualRealPath
    guard granted.holds(path) || Confinement([folder, "."]).holds(path) else {
      let rule = "it is hidden, or lies outside the folders that may be read"
      throw RenderError(.asset, rule + "; --assets, or a renderer's assets, can grant more")
    }
    return try Asset(contentsOf: path, for: request)
  }
}
