import FileAccess
import ViewTree
import WorkerThreads

/// Where the sets of some asset catalogs lie, by their names. The catalogs are listed only when a
/// name needs it.
package struct CatalogIndex: NamedSets {
  /// The real path of each set's folder, by its name and extension.
  private final class Listing: Sendable {
    let sets = Locked<[String: String]?>(nil)
    let filesRead = Locked<Set<Verbatim>>([])
  }

  private struct Group: Decodable {
    struct Properties: Decodable {
      let providesNamespace: Bool?
    }

    let properties: Properties?
  }

  /// Each is a catalog, or holds catalogs and loose files. The first wins.
  package let folders: [String]
  /// How many of the first `folders` are searched at any depth.
  private let deepCount: Int
  private let listing = Listing()
  private var home: String
  private var hiddenNames: Set<String> = []
  private var confinement: Confinement?

  /// A name with one of these is a file's.
  private static let fileExtensions: Set = [
    "png", "jpg", "jpeg", "webp", "heic", "heif", "avif", "gif", "jxl", "tif", "tiff", "bmp", "ico",
    "svg", "svgz", "pdf", "imageset",
  ]

  /// `trees` are searched first, and at any depth. Paths are given from `home`.
  package init(trees: [String] = [], folders: [String], home: String) {
    self.folders = trees + folders
    deepCount = trees.count
    self.home = home
  }

  /// The `Contents.json` of each set that has been read.
  package var filesRead: [String] { listing.filesRead.withLock { $0.map(\.wrappedValue) } }

  /// The same sets, for a scene in another folder.
  package func seen(from folder: String) -> CatalogIndex {
    var index = self
    index.home = folder
    return index
  }

  /// The index of only the sets that lie in a folder.
  package func within(_ folder: String) -> CatalogIndex {
    var index = seen(from: folder)
    index.confinement = Confinement([folder])
    return index
  }

  /// The index without the image sets whose names other files have taken.
  package func hidden(by names: Set<String>) -> CatalogIndex {
    var index = self
    index.hiddenNames = names
    return index
  }

  /// Lists the folders before the process loses the right to.
  package func listNow() { _ = path(ofSet: "") }

  /// A file of the very same name wins.
  package func imageSet(named name: String) -> String? {
    guard name.utf8.count < 256,
      !Self.fileExtensions.contains(name.fileExtension?.lowercased() ?? ""),
      !name.climbs, !hiddenNames.contains(name), (home + "/" + name).realPath == nil
    else { return nil }
    return path(ofSet: name + ".imageset").map(fromHome)
  }

  /// Reads a colour set.
  package func color(named name: String) throws(RenderError) -> Color? {
    try contents(ofSet: name + ".colorset") { bytes throws(RenderError) -> Color? in
      try ColorSet(bytes).color()
    } ?? nil
  }

  /// Reads an image set, and gives its path.
  package func images(named name: String) throws(RenderError) -> (set: ImageSet, path: String)? {
    guard let set = try contents(ofSet: name + ".imageset", ImageSet.init) else { return nil }
    return path(ofSet: name + ".imageset").map { (set, fromHome($0)) }
  }

  /// The path of a file that lies straight in one of the folders.
  package func looseFile(named name: String) -> String? {
    guard name.pathSteps == [name] else { return nil }
    return folders.lazy.compactMap { ($0 + "/" + name).realPath }.first(where: isAllowed).map(
      fromHome)
  }

  private func contents<Value>(ofSet name: String, _ read: (FileBytes) throws(RenderError) -> Value)
    throws(RenderError) -> Value?
  {
    guard let folder = path(ofSet: name) else { return nil }
    listing.filesRead.withLock { _ = $0.insert((folder + "/Contents.json").verbatim) }
    do {
      return try read(FileBytes(contentsOf: folder + "/Contents.json"))
    } catch {
      throw RenderError(.asset, "cannot read the set \(name.quoted): \(error.diagnostic.message)")
    }
  }

  private func fromHome(_ path: String) -> String { path.relativePath(from: home.eventualRealPath) }

  private func isAllowed(_ path: String) -> Bool {
    confinement?.holds(path) ?? true
  }

  private func path(ofSet name: String) -> String? {
    let path = listing.sets.withLock { sets in
      if sets == nil {
        sets = Dictionary(catalogs.flatMap { Self.sets(in: $0, namespace: "") }) { first, _ in first
        }
      }
      return sets?[name]
    }
    return path.flatMap { isAllowed($0) ? $0 : nil }
  }

  private var catalogs: [String] {
    folders.enumerated().flatMap { index, folder in
      folder.realPath.map { Self.catalogs(in: $0, atAnyDepth: index < deepCount) } ?? []
    }
  }

  /// A link is followed only to a catalog, so the walk ends.
  private static func catalogs(in folder: String, atAnyDepth: Bool) -> [String] {
    if folder.hasSuffix(".xcassets") { return [folder] }
    let inside = Folder.names(in: folder).filter { !$0.hasPrefix(".") }.map { folder + "/" + $0 }
    let own = inside.filter { $0.hasSuffix(".xcassets") }
    let deeper = inside.filter { atAnyDepth && !$0.hasSuffix(".xcassets") && $0.realPath == $0 }
    return own.compactMap(\.realPath) + deeper.flatMap { catalogs(in: $0, atAnyDepth: true) }
  }

  /// Links are not followed, so the walk ends.
  private static func sets(in folder: String, namespace: String) -> [(name: String, path: String)] {
    Folder.names(in: folder).flatMap { name -> [(name: String, path: String)] in
      let path = folder + "/" + name
      guard path.realPath == path, name != "Contents.json" else { return [] }
      if name.hasSuffix(".imageset") || name.hasSuffix(".colorset") {
        return [(namespace + name, path)]
      }
      let group = try? Group(contents: FileBytes(contentsOf: path + "/Contents.json"))
      let isNamespace = group?.properties?.providesNamespace == true
      return sets(in: path, namespace: isNamespace ? namespace + name + "/" : namespace)
    }
  }
}
