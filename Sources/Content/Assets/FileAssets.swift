import Codecs
import Fetching
import FileAccess
import Glibc
import ViewTree

/// Any file that the process may read, with relative paths starting at the scene's folder.
public struct FileAssets: AssetProvider {
  /// Makes the provider that a renderer starts with.
  public init() {}

  /// Reads a file.
  public func asset(for request: AssetRequest) throws(RenderError) -> Asset {
    let name = request.name
    if name.isWebAddress {
      throw RenderError(
        .asset, "nothing is fetched without --allow-url; expected a path or a data: URI")
    }
    let path = name.hasPrefix("/") ? name : (request.sceneDirectory ?? ".") + "/" + name
    return try Asset(contentsOf: path, for: request)
  }
}

extension Asset {
  init(contentsOf path: String, for request: AssetRequest) throws(RenderError) {
    let limit = request.byteLimit
    // Opening a pipe would wait for its writer.
    let file = try OpenFile(path, flags: O_NONBLOCK)
    guard file.isRegular else { throw RenderError(.asset, "it is not a file") }
    if request.mayBeVideo, case let shared = try file.shared(),
      case let head = shared.bytes(upTo: 12),
      VideoFile.Container(head: head) != nil
    {
      self.init(FileBytes(head), identity: .file(file.identity))
      self.file = shared
      return
    }
    guard let bytes = try file.read(limit: limit) else {
      throw RenderError(
        .limit, "it is larger than the offscreen memory limit of \(limit.grouped) bytes")
    }
    self.init(bytes, identity: .file(file.identity))
  }
}
