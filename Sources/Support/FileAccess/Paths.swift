import FoundationEssentials
import Glibc
import ViewTree

extension String {
  /// The folder of a path.
  package var directory: String {
    guard let slash = utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
    return slash == startIndex ? "/" : String(self[..<slash])
  }

  /// The folder of a path, the folder of that, and so on.
  package var enclosingFolders: [String] {
    Array(sequence(first: directory) { $0 == $0.directory ? nil : $0.directory })
  }

  /// What follows the last dot of a path's file name, if there is one.
  package var fileExtension: String? {
    let parts = (split(separator: "/").last ?? "").split(separator: ".")
    return parts.count > 1 ? parts.last.map(String.init) : nil
  }

  /// With all links and dots resolved. Nil if there is no such file.
  package var realPath: String? {
    guard !utf8.contains(0), let resolved = realpath(self, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }
}

/// Work on whole folders.
package enum Folder {
  /// The files below a folder that have an extension, as sorted relative paths without it. Hidden
  /// ones are left out.
  package static func files(in folder: String, withExtension wanted: String) throws(RenderError)
    -> [(
      stem: String, path: String
    )]
  {
    guard
      let paths = try? FileManager.default.subpathsOfDirectory(atPath: folder.realPath ?? folder)
    else {
      throw RenderError(.system, "cannot list \(folder): expected a folder")
    }
    return paths.sorted()
      .filter {
        $0.fileExtension?.lowercased() == wanted
          && !$0.split(separator: "/").contains { $0.hasPrefix(".") }
      }
      .map {
        (String($0.dropLast(wanted.count + 1)), folder + (folder.hasSuffix("/") ? "" : "/") + $0)
      }
  }

  /// The scene files below a folder, but for those that `isOther` knows. There must be one at
  /// least.
  package static func scenes(
    in folder: String, except isOther: (_ path: String) -> Bool = { _ in false }
  ) throws(RenderError) -> [(stem: String, path: String)] {
    let scenes = try files(in: folder, withExtension: "json").filter { !isOther($0.path) }
    // Reading a pipe would wait for its writer.
    for scene in scenes where (try? OpenFile(scene.path, flags: O_NONBLOCK).isPipe) == true {
      throw RenderError(.scene, "expected a scene file, but it is a pipe", file: scene.path)
    }
    guard !scenes.isEmpty else {
      throw RenderError(.scene, "there is no scene (.json) in \(folder)")
    }
    return scenes
  }

  /// Writes a file, and makes the folders that lead to it. If one cannot be made, writing says why.
  package static func write(_ bytes: [UInt8], to path: String) throws(RenderError) {
    try? FileManager.default.createDirectory(
      atPath: path.directory, withIntermediateDirectories: true)
    try Output.write(bytes, to: path)
  }
}
