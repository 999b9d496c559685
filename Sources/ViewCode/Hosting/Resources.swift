import Catalogs
import FileAccess
import Foundation
import ViewRaster
import WorkerThreads

/// The images and colours of an app's bundle: its asset catalogs, and its loose files.
package enum Resources {
  /// A file, with how its set or its name says that it is shown.
  package struct NamedImage {
    package let stored: StoredImage
    package let style: Image
    package let isTemplate: Bool?
  }

  private static let state = Locked((folders: [String](), indices: [[String]: CatalogIndex]()))

  /// The files in and below the folders, by their names. Xcode puts them all at the top of a bundle.
  private static let files = Locked([String: String]())

  /// The app's own tint. It is kept, since every view asks for it.
  package static let accent = Locked(Color?.none)

  package static func add(folder: String) {
    state.withLock { $0.folders.append(folder) }
    let found = color(named: "AccentColor", in: nil)
    accent.withLock { $0 = found }
    let walk = FileManager.default.enumerator(
      at: URL(filePath: folder), includingPropertiesForKeys: nil, options: .skipsHiddenFiles)
    let paths = (walk?.compactMap { ($0 as? URL)?.path } ?? []).filter {
      !$0.contains(".xcassets/")
    }
    files.withLock {
      $0.merge(paths.sorted().map { (URL(filePath: $0).lastPathComponent, $0) }) { first, _ in first
      }
    }
  }

  package static func file(named name: String, in bundle: Bundle?) -> String? {
    files.withLock { $0[name] } ?? index(for: bundle).looseFile(named: name).map { "/" + $0 }
  }

  package static func color(named name: String, in bundle: Bundle?) -> Color? {
    Host.attempt { _ in try index(for: bundle).color(named: name) } ?? nil
  }

  /// The sharpest file of a set, since an export may have any resolution.
  package static func image(named name: String, in bundle: Bundle?, appearance: Appearance)
    -> NamedImage?
  {
    let index = index(for: bundle)
    return Host.attempt { _ -> NamedImage? in
      if let (set, path) = try index.images(named: name) {
        var style = try set.variant(of: Image(path), appearance: appearance, scale: .infinity)
        style.tintColor = nil
        return stored(at: "/" + style.source).map {
          NamedImage(stored: $0, style: style, isTemplate: set.isTemplate)
        }
      }
      let (stem, ending) = name.fileExtension.map { (name.withoutExtension, $0) } ?? (name, "png")
      let paths = ["@3x", "@2x", ""].lazy.compactMap {
        file(named: "\(stem)\($0).\(ending)", in: bundle)
      }
      return paths.first.flatMap(image(atPath:))
    } ?? nil
  }

  /// The images of catalogs are kept, as UIKit keeps them.
  private static let images = Locked([String: StoredImage]())

  private static func stored(at path: String) -> StoredImage? {
    let image = images.withLock { $0[path] } ?? StoredImage(contentsOfFile: path)
    images.withLock { $0[path] = image }
    return image
  }

  package static func image(atPath path: String) -> NamedImage? {
    var style = Image(path)
    style.scale = [2, 3].first { path.withoutExtension.hasSuffix("@\($0)x") }.map(Double.init) ?? 1
    return StoredImage(contentsOfFile: path).map {
      NamedImage(stored: $0, style: style, isTemplate: nil)
    }
  }

  package static func index(for bundle: Bundle?) -> CatalogIndex {
    let own = [(bundle ?? .main).resourcePath].compactMap { $0 }
    return state.withLock { state in
      let key = state.folders + own
      let index = state.indices[key] ?? CatalogIndex(trees: state.folders, folders: own, home: "/")
      state.indices[key] = index
      return index
    }
  }
}
