import FileAccess
import ViewTree
import WorkerThreads

/// Where the sets of some asset catalogs lie, by their names. The catalogs are listed only when a
/// name needs it.
package struct CatalogIndex: NamedSets {
  /// A folder in which sets and loose files are looked for.
  package struct Place: Sendable {
    package enum Reach: Sendable {
      /// The catalogs and files that lie straight in it.
      case own
      /// The catalogs at any depth.
      case all
      /// The files at any depth, as an app's bundle gathers them, and no catalog.
      case files
    }

    let folder: String
    let reach: Reach

    package init(_ folder: String, _ reach: Reach) { (self.folder, self.reach) = (folder, reach) }
  }

  /// What colour sets are chosen by.
  package var traits = Traits()
  /// The first wins.
  private let places: [Place]
  /// The real folder of the file that names the sets. Within a place, what is nearest to it wins.
  private let origin: String?
  private let listing: CatalogListing
  private let contentsRead = Locked<Set<Verbatim>>([])
  private var home: String
  private var hiddenNames: Set<String> = []
  private var confinement: Confinement?

  /// A name with one of these is a file's.
  private static let fileExtensions: Set = [
    "png", "jpg", "jpeg", "webp", "heic", "heif", "avif", "gif", "jxl", "tif", "tiff", "bmp", "ico",
    "svg", "svgz", "pdf", "imageset", "symbolset",
  ]

  /// Paths are given from `home`. Indices that share a listing list each folder once.
  package init(
    _ places: [Place], home: String, origin: String? = nil,
    listing: CatalogListing = CatalogListing()
  ) {
    (self.places, self.home, self.origin, self.listing) = (places, home, origin?.realPath, listing)
  }

  package var folders: [String] { places.filter { $0.reach == .own }.map(\.folder) }

  /// The `Contents.json` of each set that has been read.
  package var filesRead: [String] { contentsRead.withLock { $0.map(\.wrappedValue) } }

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
  package func listNow() { _ = path(ofSet: [""]) }

  /// A file of the very same name wins.
  package func imageSet(named name: String) -> String? {
    guard name.utf8.count < 256,
      !Self.fileExtensions.contains(name.fileExtension?.lowercased() ?? ""),
      !name.climbs, !hiddenNames.contains(name), (home + "/" + name).realPath == nil
    else { return nil }
    return path(ofSet: [name + ".imageset", name + ".symbolset"]).map(fromHome)
  }

  /// Reads a colour set.
  package func color(named name: String) throws(RenderError) -> Color? {
    guard let folder = path(ofSet: [name + ".colorset"]) else { return nil }
    return try contents(of: folder) { bytes throws(RenderError) in
      try ColorSet(bytes).color(for: traits)
    }
  }

  /// Reads an image set or a symbol set, and gives its path.
  package func images(named name: String) throws(RenderError) -> (set: ImageSet, path: String)? {
    guard let folder = path(ofSet: [name + ".imageset", name + ".symbolset"]) else { return nil }
    return (try contents(of: folder, ImageSet.init), fromHome(folder))
  }

  /// The path of a file that lies in no catalog.
  package func looseFile(named name: String) -> String? {
    guard name.pathSteps == [name] else { return nil }
    for place in places {
      let deeper =
        place.reach == .own ? nil : listing.contents(of: place.folder, atAnyDepth: true).files[name]
      let paths = ([place.folder + "/" + name] + nearestFirst(deeper ?? [])).compactMap(\.realPath)
      if let path = paths.first(where: isAllowed) { return fromHome(path) }
    }
    return nil
  }

  private func contents<Value>(of folder: String, _ read: (FileBytes) throws(RenderError) -> Value)
    throws(RenderError) -> Value
  {
    contentsRead.withLock { _ = $0.insert((folder + "/Contents.json").verbatim) }
    do {
      return try read(FileBytes(contentsOf: folder + "/Contents.json"))
    } catch {
      let name = folder.pathSteps.last ?? ""
      throw RenderError(.asset, "cannot read the set \(name.quoted): \(error.diagnostic.message)")
    }
  }

  private func fromHome(_ path: String) -> String { path.relativePath(from: home.eventualRealPath) }

  private func isAllowed(_ path: String) -> Bool {
    confinement?.holds(path) ?? true
  }

  /// A place is listed only if those before it lack the set.
  private func path(ofSet names: [String]) -> String? {
    for place in places where place.reach != .files {
      let catalogs = listing.contents(of: place.folder, atAnyDepth: place.reach == .all).catalogs
      for catalog in nearestFirst(catalogs) {
        let sets = listing.sets(in: catalog)
        if let path = names.compactMap({ sets[$0] }).first { return isAllowed(path) ? path : nil }
      }
    }
    return nil
  }

  private func nearestFirst(_ paths: [String]) -> [String] {
    origin.map(paths.sorted(byNearnessTo:)) ?? paths
  }
}
