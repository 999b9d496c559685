import FoundationEssentials
import Glibc
import ViewDiagnostics

/// Work on whole folders.
package enum Folder {
  package static let sceneExtensions = ["json", "xib", "storyboard", "tgs", "lottie"]

  /// What lies straight in a folder, sorted. Nothing, for what cannot be listed.
  package static func names(in folder: String) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  /// The same, with whether each is a folder. A link is none.
  package static func entries(in folder: String) -> [(name: String, isFolder: Bool)] {
    names(in: folder).map { name in
      var status = stat()
      return (name, lstat(folder + "/" + name, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR)
    }
  }

  /// Visits what is not hidden below a folder, by relative paths and the upper ones first. It enters
  /// each folder for which `visit` gives true.
  package static func walk(_ folder: String, visit: (_ path: String, _ isFolder: Bool) -> Bool) {
    var open = [""][...]
    while let inner = open.popFirst() {
      for (name, isFolder) in entries(in: folder + "/" + inner) where !name.hasPrefix(".") {
        if visit(inner + name, isFolder), isFolder { open.append(inner + name + "/") }
      }
    }
  }

  /// The files below a folder that have one of some extensions, as sorted relative paths without
  /// it. Hidden ones are left out.
  package static func files(in folder: String, withExtensions wanted: [String]) throws(RenderError)
    -> [(stem: String, path: String)]
  {
    guard
      let paths = try? FileManager.default.subpathsOfDirectory(atPath: folder.realPath ?? folder)
    else {
      throw RenderError(.system, "cannot list \(folder): expected a folder")
    }
    return paths.sorted()
      .filter {
        wanted.contains($0.fileExtension?.lowercased() ?? "")
          && !$0.split(separator: "/").contains { $0.hasPrefix(".") }
      }
      .map { ($0.withoutExtension, folder + (folder.hasSuffix("/") ? "" : "/") + $0) }
  }

  /// The scene files below a folder, but for those that `isOther` knows. There must be one at
  /// least.
  package static func scenes(
    in folder: String, except isOther: (_ path: String) -> Bool = { _ in false }
  ) throws(RenderError) -> [(stem: String, path: String)] {
    let found = try files(
      in: folder, withExtensions: sceneExtensions
    ).filter {
      !isOther($0.path) && !$0.stem.pathSteps.contains { $0.hasSuffix(".xcassets") }
    }
    // A xib beside the JSON of the same name keeps its extension.
    let counts = Dictionary(found.map { ($0.stem.verbatim, 1) }, uniquingKeysWith: +)
    let scenes = found.map { stem, path in
      let kind = path.fileExtension ?? ""
      let isClear = counts[stem.verbatim] == 1 || kind.lowercased() == "json"
      return (stem: isClear ? stem : stem + "." + kind, path: path)
    }
    var paths: [Verbatim: String] = [:]
    for (stem, path) in scenes {
      guard let twin = paths.updateValue(path, forKey: stem.verbatim) else { continue }
      throw RenderError(.scene, "\(twin) and \(path) would share one output; rename one of them")
    }
    // Reading a pipe would wait for its writer.
    for scene in scenes where (try? OpenFile(scene.path, flags: O_NONBLOCK).isPipe) == true {
      throw RenderError(.scene, "expected a scene file, but it is a pipe", file: scene.path)
    }
    guard !scenes.isEmpty else {
      throw RenderError(.scene, "there is no scene (.json, .xib or .storyboard) in \(folder)")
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
