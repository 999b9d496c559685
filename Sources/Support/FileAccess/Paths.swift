import FoundationEssentials
import Glibc
import ViewDiagnostics

extension String {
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
    guard let last = utf8.lastIndex(where: { $0 != UInt8(ascii: "/") }) else { return nil }
    let start = utf8[..<last].lastIndex(of: UInt8(ascii: "/")).map(utf8.index(after:)) ?? startIndex
    let name = utf8[start...last]
    guard let dot = name.lastIndex(of: UInt8(ascii: ".")), dot > start, dot < last else {
      return nil
    }
    return String(name[name.index(after: dot)...])
  }

  /// The path without the extension and its dot.
  package var withoutExtension: String { String(dropLast(fileExtension.map { $0.count + 1 } ?? 0)) }

  /// What lies between a path's slashes. It splits bytes, as the kernel does.
  package var pathSteps: [String] {
    utf8.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Whether the system takes a path of this length.
  package var fitsPath: Bool { utf8.count < PATH_MAX }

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

  /// The path with all links and dots resolved, or nil if there is no such file.
  package var realPath: String? {
    guard !utf8.contains(0), let resolved = realpath(self, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  package var isFolder: Bool { (self + "/.").realPath != nil }

  /// The path from a folder, which by default is the working one, unless it is absolute.
  package func path(from folder: String?) -> String {
    utf8.first == UInt8(ascii: "/") ? self : (folder ?? ".") + "/" + self
  }

  /// The way to this real path from a real folder.
  package func relativePath(from folder: String) -> String {
    let shared = zip(pathSteps, folder.pathSteps).prefix { $0 == $1 }.count
    let up = folder.pathSteps.dropFirst(shared).map { _ in ".." }
    return (up + pathSteps.dropFirst(shared)).joined(separator: "/")
  }

  /// The real path that a file will have, once it and its folders are made.
  package var eventualRealPath: String {
    if let realPath { return realPath }
    var known = (utf8.first == UInt8(ascii: "/") ? "/" : ".").realPath ?? "/"
    var steps = pathSteps[...]
    while let step = steps.first, let real = (known + "/" + step).realPath {
      known = real
      steps.removeFirst()
    }
    let path = ([known] + steps).joined(separator: "/").withoutDots
    // Going up from a folder that is not there may lead back among links.
    return steps.contains("..") ? path.eventualRealPath : path
  }
}

extension [String] {
  /// Paths that share more folders with another come first. An app's own catalog then wins over
  /// those of its widgets and its Mac version.
  package func sorted(byNearnessTo path: String) -> [String] {
    guard count > 1 else { return self }
    let steps = path.pathSteps
    let ranked = map { (path: $0, shared: zip($0.pathSteps, steps).prefix { $0 == $1 }.count) }
    return ranked.sorted { $0.shared > $1.shared }.map(\.path)
  }
}
