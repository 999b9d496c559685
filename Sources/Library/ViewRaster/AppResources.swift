import Catalogs
import FileAccess

/// Where the sets and the loose images that a file names are looked for.
package struct AppResources: Sendable {
  /// Catalogs, or folders that hold them at any depth. They win over those beside the file.
  package var catalogs: [String] = []
  /// The folder of an app whose catalogs are all listed. Without it, a xib also sees those of the
  /// Xcode project that it lies in.
  package var appFolder: String?
  private let listing = CatalogListing()

  package init(catalogs: [String] = []) { self.catalogs = catalogs }

  /// The index for a file in `folder`, with paths from `home`.
  func index(for folder: String, isInterface: Bool, home: String) throws(RenderError)
    -> CatalogIndex
  {
    if let missing = catalogs.first(where: { !$0.isFolder }) {
      throw RenderError(.option, "assets: \(missing) is not a folder")
    }
    let given = appFolder == nil ? catalogs : catalogs.sorted(byNearnessTo: folder)
    // Xcode keeps what can be translated one folder further down.
    let isLocalized = isInterface && folder.realPath?.hasSuffix(".lproj") == true
    var places = given.map { CatalogIndex.Place($0, .all) }
    places += ([folder] + (isLocalized ? [folder + "/.."] : [])).map { .init($0, .own) }
    if let appFolder {
      places.append(.init(appFolder, .files))
    } else if isInterface, let project = Self.xcodeProject(around: folder) {
      places.append(.init(project, .all))
    }
    return CatalogIndex(places, home: home, origin: folder, listing: listing)
  }

  private static func xcodeProject(around folder: String) -> String? {
    ((folder.realPath ?? folder) + "/.").enclosingFolders.first { outer in
      Folder.names(in: outer).contains { $0.hasSuffix(".xcodeproj") }
    }
  }
}
