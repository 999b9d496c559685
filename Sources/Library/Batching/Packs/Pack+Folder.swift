import FileAccess
import FoundationEssentials
import Glibc
import ViewRaster

extension Pack {
  /// Writes the stickers, the icon and the manifest, and removes the stickers that an earlier run of
  /// this pack left and that it no longer has. Nothing is written if anything would be lost.
  package func write(toFolder folder: String) throws(RenderError) {
    let platform = request.platform
    let manifestPath = folder + "/" + platform.manifest
    let inputs = RunFiles(reading: stickers.flatMap(\.inputFiles) + request.grants.inputFiles)
    try inputs.checkOutput(manifestPath)
    let earlier = try Self.manifest(at: manifestPath)
    let content: PackContent
    do {
      content = try platform.content(self, earlier)
    } catch {
      throw error.located(file: manifestPath)
    }
    let files = content.files(withManifestAt: platform.manifest)
    for file in files { try inputs.checkOutput(folder + "/" + file.path) }
    for file in files { try Folder.write(file.bytes, to: folder + "/" + file.path) }

    let inside = Confinement([folder])
    for name in Set(content.earlierFiles).subtracting(files.map(\.path)) where name.isOfSticker {
      let path = folder + "/" + name
      guard inside.holds(path.eventualRealPath), !inputs.reads(path) else { continue }
      unlink(path)
      // Removing the folder fails, as it should, while it holds anything else.
      if name.directory.fileExtension == "sticker" { rmdir(path.directory) }
    }
  }

  private static func manifest(at path: String) throws(RenderError) -> JSONValue? {
    guard path.realPath != nil else { return nil }
    let bytes = try FileBytes(contentsOf: path)
    defer { withExtendedLifetime(bytes) {} }
    guard let manifest = try? JSONDecoder().decode(JSONValue.self, from: Data(bytes.buffer)) else {
      throw RenderError(
        .scene, "it is not JSON, and would be replaced; mend or remove it", file: path)
    }
    return manifest
  }
}

extension String {
  /// Whether a path is one that we give a sticker, and so not a file that someone added by hand.
  fileprivate var isOfSticker: Bool {
    let name = directory.fileExtension == "sticker" ? directory : self
    let number = name.pathSteps.last?.prefix { $0 != "-" && $0 != "." } ?? ""
    return (2...3).contains(number.count) && number.allSatisfy(\.isNumber)
  }
}
