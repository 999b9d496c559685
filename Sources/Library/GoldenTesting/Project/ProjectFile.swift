import FileAccess
import Glibc
import SceneFormat
import ViewRaster

/// `viewraster.json`: which of an app's files have goldens, and what they are drawn with. Its paths
/// start at its folder.
package struct ProjectFile: Sendable {
  /// What is tested of one file, beyond or in place of the usual.
  struct Screen: Sendable {
    /// Without a list, all roots are tested.
    var roots: [String]?
    var states: [Variant] = []
  }

  package static let name = "viewraster.json"

  package let path: String
  var goldens = "Goldens"
  /// What xibs and storyboards are drawn for, unless a variant names another.
  var device = Scene.Device(name: "iPhone 15")
  var include = ["*.xib", "*.storyboard"]
  var exclude: [String] = []
  var catalogs: [String] = []
  var fonts: [String] = []
  var variants: [Variant] = []
  var screens: [String: Screen] = [:]

  var folder: String { path.directory }

  init(at path: String) { self.path = path }

  /// Reads the file at a path, or the one in a folder.
  package init(contentsOf given: String, limits: Limits) throws(RenderError) {
    self.init(at: given.isFolder ? Self.name.path(from: given) : given)
    do throws(RenderError) {
      let bytes = try FileBytes(contentsOf: path)
      defer { withExtendedLifetime(bytes) {} }
      try JSON.parse(foreign: UnsafeRawBufferPointer(bytes.buffer), limits: limits) {
        top throws(RenderError) in
        try read(top)
      }
    } catch {
      throw RenderError(.scene, error.diagnostic.message, at: error.diagnostic.place, file: path)
    }
  }

  /// The files that are included, with what their goldens are named after.
  func files() throws(RenderError) -> [(stem: String, path: String)] {
    let paths = paths().filter { path in
      Folder.sceneExtensions.contains(path.fileExtension?.lowercased() ?? "")
        && path != Self.name && include.contains { path.isCovered(by: $0) }
    }
    if let idle = include.first(where: { pattern in
      !pattern.contains("*") && pattern.path(from: folder).realPath == nil
    }) {
      throw RenderError(
        .scene, "there is no file or folder \(idle.quoted)", at: "include", file: path)
    }
    // An empty entry for a file that is gone asks for nothing.
    let wanted = screens.filter { $0.value.roots != nil || !$0.value.states.isEmpty }.keys
    if let idle = Set(wanted).subtracting(paths).min() {
      let message = "no included file is \(idle.quoted)" + idle.suggestion(from: paths)
      throw RenderError(.scene, message, at: "screens", file: path)
    }
    let counts = Dictionary(paths.map { ($0.withoutExtension.verbatim, 1) }, uniquingKeysWith: +)
    return paths.map { (counts[$0.withoutExtension.verbatim] == 1 ? $0.withoutExtension : $0, $0) }
  }

  /// The files and the catalogs that are not excluded.
  func paths() -> [String] {
    var paths: [String] = []
    Folder.walk(folder) { path, isFolder in
      guard path != goldens.withoutDots.dropFirst(), !exclude.contains(where: path.isCovered) else {
        return false
      }
      let isWhole = !isFolder || path.hasSuffix(".xcassets")
      if isWhole { paths.append(path) }
      return !isWhole
    }
    return paths.sorted()
  }

  private mutating func read(_ top: JSON) throws(RenderError) {
    let keys = [
      "goldens", "device", "include", "exclude", "catalogs", "fonts", "variants", "screens",
    ]
    for (key, value) in try top.members(among: keys) {
      switch key {
      case "goldens": goldens = try value.word()
      case "include": include = try value.words()
      case "exclude": exclude = try value.words()
      case "catalogs": catalogs = try value.existingPaths(from: folder)
      case "fonts": fonts = try value.existingPaths(from: folder)
      case "variants": variants = try value.variants()
      case "screens":
        for (file, entry) in try value.members(among: nil) {
          screens[String(file.withoutDots.dropFirst())] = try Screen(entry)
        }
      default:
        let name = try value.word()
        device = Scene.Device(name: name)
        if device == nil {
          throw value.fault(
            "unknown device \(name.quoted)"
              + name.suggestion(from: Scene.Device.allCases.map(\.name)))
        }
      }
    }
  }
}

extension ProjectFile.Screen {
  fileprivate init(_ entry: JSON) throws(RenderError) {
    for (key, value) in try entry.members(among: ["roots", "states"]) {
      if key == "roots" { roots = try value.words() } else { states = try value.variants() }
    }
  }
}

extension JSON {
  fileprivate func members(among keys: [String]?) throws(RenderError) -> [(
    key: String, value: JSON
  )] {
    guard isObject else { throw fault("expected an object") }
    if let keys, let (key, value) = members.first(where: { !keys.contains($0.key) }) {
      throw value.fault("unknown key \(key.quoted)" + key.suggestion(from: keys))
    }
    return members
  }

  fileprivate func word() throws(RenderError) -> String {
    guard let text else { throw fault("expected a string") }
    return text
  }

  /// One string may stand for a list of it.
  fileprivate func words() throws(RenderError) -> [String] {
    try (isList ? elements : [self]).map { item throws(RenderError) in try item.word() }
  }

  fileprivate func existingPaths(from folder: String) throws(RenderError) -> [String] {
    guard let missing = try words().first(where: { $0.path(from: folder).realPath == nil }) else {
      return try words()
    }
    throw fault("there is no file or folder \(missing.quoted)")
  }

  fileprivate func variants() throws(RenderError) -> [Variant] {
    try members(among: nil).map { name, value throws(RenderError) in
      do throws(RenderError) {
        let variant = try Variant(name + ":" + value.word())
        _ = try variant.options(over: ExportOptions())
        return variant
      } catch {
        throw value.fault(error.diagnostic.message)
      }
    }
  }
}

extension String {
  /// Whether a pattern names this path or a folder around it. One without a slash may lie at any
  /// depth, and `*` stands for any text.
  fileprivate func isCovered(by pattern: String) -> Bool {
    let isPlaced = pattern.dropLast().contains("/")
    let literal = pattern.withoutDots.replacing("[", with: "\\[").replacing("**/", with: "*")
    return ["", "/*"].contains { fnmatch((isPlaced ? "" : "*") + literal + $0, "/" + self, 0) == 0 }
  }
}
