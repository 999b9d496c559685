import FileAccess
import ViewTree
import WorkerThreads

/// What lies in folders and in catalogs. Each is listed once, however many scenes ask.
package final class CatalogListing: Sendable {
  /// The real paths of a folder's catalogs, and of its images and fonts by their names.
  struct Contents {
    var catalogs: [String] = []
    var files: [String: [String]] = [:]
  }

  private struct Group: Decodable {
    struct Properties: Decodable {
      let providesNamespace: Bool?
    }

    let properties: Properties?
  }

  private let trees = Locked<[Verbatim: Contents]>([:])
  private let folders = Locked<[Verbatim: Contents]>([:])
  private let catalogs = Locked<[Verbatim: [String: String]]>([:])

  private static let looseKinds: Set<String?> = [
    "png", "jpg", "jpeg", "gif", "heic", "webp", "ttf", "otf", "ttc",
  ]

  package init() {}

  /// Only a listing at any depth has files.
  func contents(of folder: String, atAnyDepth: Bool) -> Contents {
    (atAnyDepth ? trees : folders).withLock { known in
      if let contents = known[folder.verbatim] { return contents }
      var contents = Contents()
      if let real = folder.realPath { Self.list(real, atAnyDepth: atAnyDepth, into: &contents) }
      known[folder.verbatim] = contents
      return contents
    }
  }

  /// The real path of each set's folder, by its name and extension.
  func sets(in catalog: String) -> [String: String] {
    catalogs.withLock { known in
      let sets =
        known[catalog.verbatim]
        ?? Dictionary(Self.sets(in: catalog, namespace: "")) { first, _ in first }
      known[catalog.verbatim] = sets
      return sets
    }
  }

  private static func list(_ folder: String, atAnyDepth: Bool, into contents: inout Contents) {
    if folder.hasSuffix(".xcassets") { return contents.catalogs.append(folder) }
    Folder.walk(folder) { path, isFolder in
      let whole = folder + "/" + path
      if path.hasSuffix(".xcassets") {
        contents.catalogs += [whole.realPath].compactMap { $0 }
        return false
      }
      if atAnyDepth, !isFolder, looseKinds.contains(path.fileExtension?.lowercased()) {
        contents.files[path.pathSteps.last ?? "", default: []].append(whole)
      }
      return atAnyDepth
    }
  }

  /// Links are not followed, so the walk ends.
  private static func sets(in folder: String, namespace: String) -> [(name: String, path: String)] {
    Folder.entries(in: folder).filter(\.isFolder).flatMap {
      name, _ -> [(name: String, path: String)] in
      let path = folder + "/" + name
      if ["imageset", "symbolset", "colorset"].contains(name.fileExtension) {
        return [(namespace + name, path)]
      }
      let group = try? Group(contents: FileBytes(contentsOf: path + "/Contents.json"))
      let isNamespace = group?.properties?.providesNamespace == true
      return sets(in: path, namespace: isNamespace ? namespace + name + "/" : namespace)
    }
  }
}
