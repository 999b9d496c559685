import FileAccess
import FoundationEssentials
import Glibc

/// Where a scene's images and fonts may come from. Anyone may use `data:` URIs.
package enum AssetSource: Sendable {
  /// Any file, with relative paths starting at the scene's folder.
  case files
  /// For a stranger's scene: the parts that came with it, and files inside one folder, given by its real path.
  case confined(parts: [String: FileBytes], folder: String?)

  /// Only a file has an identity, so nothing that a scene brought can be cached for another.
  func load(_ name: String, sceneFolder: String?, limit: Int) throws(RenderError) -> (
    bytes: FileBytes, identity: OpenFile.Identity?
  ) {
    if name.isDataURI { return (try Self.decode(dataURI: name), nil) }
    let path: String
    switch self {
    case .files:
      path = name.hasPrefix("/") ? name : (sceneFolder ?? ".") + "/" + name
    case .confined(let parts, let folder):
      if let part = parts[name] { return (part, nil) }
      // One message for "missing" and "outside", so that it tells nothing about the server's disk.
      guard let folder, !name.hasPrefix("/"),
        !name.utf8.split(separator: UInt8(ascii: "/")).contains(where: { $0.elementsEqual("..".utf8) }),
        let real = (folder + "/" + name).realPath, real.utf8.starts(with: (folder == "/" ? "/" : folder + "/").utf8)
      else { throw RenderError(.asset, "it is neither a part of the request nor a file in the assets folder") }
      path = real
    }
    if name.hasPrefix("http://") || name.hasPrefix("https://") {
      throw RenderError(.asset, "nothing is fetched; expected a path or a data: URI")
    }
    // Opening a pipe would wait for its writer.
    let file = try OpenFile(path, flags: O_NONBLOCK)
    guard file.isRegular else { throw RenderError(.asset, "it is not a file") }
    guard let bytes = try file.read(limit: limit) else {
      throw RenderError(.limit, "it is larger than the offscreen memory limit of \(limit.grouped) bytes")
    }
    return (bytes, file.identity)
  }

  private static func decode(dataURI: String) throws(RenderError) -> FileBytes {
    let halves = Data(dataURI.utf8).split(separator: UInt8(ascii: ","), maxSplits: 1)
    guard halves.count == 2, String(decoding: halves[0], as: UTF8.self).lowercased().hasSuffix("base64"),
      let data = Data(base64Encoded: halves[1], options: .ignoreUnknownCharacters)
    else { throw RenderError(.asset, "expected data:TYPE;base64, and then whole, padded base64") }
    return FileBytes(data)
  }
}

extension String {
  fileprivate var isDataURI: Bool { prefix(5).lowercased() == "data:" }

  /// How messages call an asset.
  var assetName: String { isDataURI ? "in the data: URI" : quoted }
}
