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

  /// Without the extension and its dot.
  package var withoutExtension: String { String(dropLast(fileExtension.map { $0.count + 1 } ?? 0)) }

  /// What lies between a path's slashes. It splits bytes, as the kernel does.
  package var pathSteps: [String] {
    utf8.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Whether a path has a step that goes up.
  package var climbs: Bool { pathSteps.contains("..") }

  /// An absolute path with `.` and `..` resolved by its spelling alone.
  package var withoutDots: String {
    var steps: [String] = []
    for step in pathSteps where step != "." {
      if step == ".." { _ = steps.popLast() } else { steps.append(step) }
    }
    return "/" + steps.joined(separator: "/")
  }

  /// With all links and dots resolved. Nil if there is no such file.
  package var realPath: String? {
    guard !utf8.contains(0), let resolved = realpath(self, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// The way to this real path from a real folder.
  package func relativePath(from folder: String) -> String {
    let shared = zip(pathSteps, folder.pathSteps).prefix { $0 == $1 }.count
    let up = folder.pathSteps.dropFirst(shared).map { _ in ".." }
    return (up + pathSteps.dropFirst(shared)).joined(separator: "/")
  }

  /// The real path that a file will have, once it and its folders are made.
  package var eventualRealPath: String {
    var known = (utf8.first == UInt8(ascii: "/") ? "/" : ".").realPath ?? "/"
    var steps = pathSteps[...]
    while let step = steps.first, let real = (known + "/" + step).realPath {
      known = real
      steps.removeFirst()
    }
    return ([known] + steps).joined(separator: "/").withoutDots
  }
}

/// Work on whole folders.
package enum Folder {
  /// What lies straight in a folder, sorted. Nothing, for what cannot be listed.
  package static func names(in folder: String) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  /// The files below a folder that have one of some extensions, as sorted relative paths without it. Hidden
  /// ones are left out.
  package static func files(in folder: String, withExtensions wanted: [String]) throws(RenderError)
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
    let found = try files(in: folder, withExtensions: ["json", "xib", "storyboard"]).filter {
      !isOther($0.path) && !$0.stem.pathSteps.contains { $0.hasSuffix(".xcassets") }
    }
    // A xib beside the JSON of the same name keeps its extension.
    let counts = Dictionary(found.map { ($0.stem, 1) }, uniquingKeysWith: +)
    let scenes = found.map { stem, path in
      let kind = path.fileExtension ?? ""
      let isClear = counts[stem] == 1 || kind.lowercased() == "json"
      return (stem: isClear ? stem : stem + "." + kind, path: path)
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
