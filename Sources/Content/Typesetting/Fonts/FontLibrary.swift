import FileAccess
import ViewTree
import WorkerThreads

/// Fonts that are loaded once for many scenes, as though each of them listed the files.
package final class FontLibrary: Sendable {
  /// `catalog` is nil if it has only the standard fonts.
  let catalog: FontCatalog?
  private let idle = Locked<[FontMap]>([])

  /// What every renderer starts with.
  package static let standard = FontLibrary(catalog: nil)

  private init(catalog: FontCatalog?) { self.catalog = catalog }

  /// The font files in and below a folder, with what messages call them.
  package static func files(in folder: String) throws(RenderError) -> [NamedBytes] {
    let files = try paths(in: folder)
    guard !files.isEmpty else {
      throw RenderError(.asset, "there is no font (.ttf, .otf, .ttc, .woff, .woff2) in \(folder)")
    }
    return try files.map { path throws(RenderError) in
      (path.quoted, try FileBytes(contentsOf: path))
    }
  }

  /// The path of one font stands for a folder with just that.
  package static func paths(in folder: String) throws(RenderError) -> [String] {
    if !folder.isFolder, folder.realPath != nil { return [folder] }
    return try Folder.files(in: folder, withExtensions: ["ttf", "otf", "ttc", "woff", "woff2"]).map(
      \.path)
  }

  /// A library with more fonts, which hide those of the same families here.
  package func adding(_ fonts: [NamedBytes]) throws(RenderError) -> FontLibrary {
    guard !fonts.isEmpty else { return self }
    try requireTextLibraries()
    return FontLibrary(catalog: try FontCatalog(fonts: fonts, budget: .unlimited).over(catalog))
  }

  /// The families of the fonts that were added.
  package var families: [String] { catalog?.faces.flatMap(\.families).distinct ?? [] }

  /// A map of these fonts that no one else is using.
  func borrowMap() -> FontMap { idle.withLock { $0.popLast() } ?? FontMap(own: catalog) }

  /// A map that has grown large is dropped, which bounds the memory of a long-running process.
  func takeBack(_ map: FontMap) {
    guard !map.hasGrownLarge else { return }
    idle.withLock { $0.append(map) }
  }
}
