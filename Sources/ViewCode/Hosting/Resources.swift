import Catalogs
import FileAccess
import Foundation
import SVGReading
import ViewRaster
import WorkerThreads

/// The images and colours of an app's bundle: its asset catalogs, and its loose files.
package enum Resources {
  /// A file, with how its set or its name says that it is shown.
  package struct NamedImage {
    package let stored: StoredImage
    package let style: Image
    package let isTemplate: Bool?
    package var isSymbol = false
    package var isMirrored = false
  }

  private static let state = Locked((folders: [String](), indices: [[String]: CatalogIndex]()))

  /// The tables of strings, by their names and languages.
  private static let tables = Locked([[String?]: StringTable]())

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
  package static func image(named name: String, in bundle: Bundle?, for traits: Traits)
    -> NamedImage?
  {
    let index = index(for: bundle)
    return Host.attempt { budget -> NamedImage? in
      if let (set, path) = try index.images(named: name) {
        var (style, isMirrored) = try set.variant(of: Image(path), for: traits)
        style.tintColor = nil
        if Image(path).isSymbolSet {
          let template = try FileBytes(contentsOf: "/" + style.source)
          return try symbol(
            SymbolDrawing(template: template, limits: Host.settings.renderer.limits, budget: budget)
          )
        }
        return stored(at: "/" + style.source).map {
          NamedImage(
            stored: $0, style: style, isTemplate: set.isTemplate(at: path), isMirrored: isMirrored)
        }
      }
      let (stem, ending) = name.fileExtension.map { (name.withoutExtension, $0) } ?? (name, "png")
      let paths = ["@3x", "@2x", ""].lazy.compactMap {
        file(named: "\(stem)\($0).\(ending)", in: bundle)
      }
      return paths.first.flatMap(image(atPath:))
    } ?? nil
  }

  package static func likeness(of known: SystemSymbol) -> NamedImage? {
    Host.attempt {
      try symbol(SymbolDrawing(known, limits: Host.settings.renderer.limits, budget: $0))
    } ?? nil
  }

  private static func symbol(_ drawing: SymbolDrawing) -> NamedImage? {
    StoredImage(data: Data(drawing.svg)).map {
      NamedImage(stored: $0, style: Image(""), isTemplate: true, isSymbol: true)
    }
  }

  /// A table in the host's language, which by default is English.
  package static func strings(inTable name: String, bundle: Bundle?) -> [String: String] {
    var traits = Host.settings.traits
    traits.locale = traits.locale ?? "en"
    guard
      let path = file(named: name + ".xcstrings", in: bundle)
        ?? file(named: name + ".strings", in: bundle)
    else { return [:] }
    let key = [path, traits.locale, traits.device?.name]
    let table =
      tables.withLock { $0[key] }
      ?? Host.attempt { _ in
        try StringTable(translating: path, for: traits, limits: Host.settings.renderer.limits)
      }
    tables.withLock { $0[key] = table ?? StringTable() }
    return table?.strings ?? [:]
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
      let places = state.folders.map { CatalogIndex.Place($0, .all) } + own.map { .init($0, .own) }
      var index = state.indices[key] ?? CatalogIndex(places, home: "/")
      state.indices[key] = index
      index.traits = Host.settings.traits
      return index
    }
  }
}
