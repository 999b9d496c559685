import Codecs
import Fetching
import FileAccess
import Glibc
import ViewTree

/// Any file that the process may read, with relative paths starting at the scene's folder.
public struct FileAssets: AssetProvider {
  /// Makes the provider. Give it only scenes that you trust.
  public init() {}

  /// Reads a file.
  public func asset(for request: AssetRequest) throws(RenderError) -> Asset {
    let name = request.name
    if name.isWebAddress {
      throw RenderError(
        .asset, "nothing is fetched without --allow-url; expected a path or a data: URI")
    }
    return try Asset(contentsOf: name.path(from: request.sceneDirectory), for: request)
  }
}

extension Asset {
  /// Gives nil unless the file is one that ffmpeg is to read.
  init?(streaming file: Descriptor, as kind: AssetRequest.Streamed?, identity: Identity?) {
    let head = file.bytes(upTo: 600)
    guard let kind, kind == .anyFile || VideoFile.recognizes(head) else { return nil }
    self.init(FileBytes(head), identity: identity)
    self.file = file
  }

  init(contentsOf path: String, for request: AssetRequest) throws(RenderError) {
    let limit = request.byteLimit
    // Opening a pipe would wait for its writer.
    let file = try OpenFile(path, flags: O_NONBLOCK)
    guard file.isRegular else { throw RenderError(.asset, "it is not a file") }
    if request.leftOpen != nil,
      let open = try Asset(
        streaming: file.shared(), as: request.leftOpen, identity: .file(file.identity))
    {
      self = open
      return
    }
    guard let bytes = try file.read(limit: limit) else {
      throw RenderError(
        .limit, "it is larger than the offscreen memory limit of \(limit.grouped) bytes")
    }
    self.init(bytes, identity: .file(file.identity))
  }
}
