import Foundation
import PackagePlugin

/// The files and folders that a target's `// include:`, `// exclude:` and `// resources:` lines name.
struct Listing {
  private struct Missing: Error, CustomStringConvertible { let description: String }

  private var paths: [Substring: [String]] = [:]

  /// A relative path starts at the package's folder.
  init(of target: any Target, in home: URL) throws {
    for file in target.sourceModule?.sourceFiles(withSuffix: "swift").map(\.url) ?? [] {
      for line in try String(contentsOf: file, encoding: .utf8).split(whereSeparator: \.isNewline) {
        guard
          let match = line.wholeMatch(of: #/\W*//\s*(include|exclude|resources):\s*"?(.+?)"?\s*/#)
        else { continue }
        let path = URL(filePath: String(match.2), relativeTo: home.appending(path: "/"))
          .resolvingSymlinksInPath().path
        guard FileManager.default.fileExists(atPath: path) else {
          throw Missing(description: "\(file.path) names \(path), which is not there")
        }
        paths[match.1, default: []].append(path)
      }
    }
  }

  var included: [String] { paths["include"] ?? [] }
  var resourceFolders: [String] {
    included.filter { !$0.hasSuffix(".swift") } + (paths["resources"] ?? [])
  }

  var sources: [String] {
    let all = included.flatMap { root in
      [root]
        + (FileManager.default.enumerator(
          at: URL(filePath: root), includingPropertiesForKeys: nil, options: .skipsHiddenFiles)?
          .compactMap { ($0 as? URL)?.path } ?? [])
    }
    let excluded = paths["exclude"] ?? []
    return Set(all).filter { path in
      path.hasSuffix(".swift") && !excluded.contains { (path + "/").hasPrefix($0 + "/") }
    }.sorted()
  }
}
