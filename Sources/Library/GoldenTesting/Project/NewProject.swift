import FileAccess
import SceneFormat
import ViewRaster
import WorkerThreads

/// What `render init` finds in an app's folder.
package struct NewProject {
  private var project: ProjectFile
  private var screens: [String] = []
  private var scenes: [String] = []
  private var rootCount = 0
  /// Why each file that is not for iOS is passed over.
  private var skipped: [String] = []
  /// Why each broken file is left out.
  private var faults: [RenderError] = []

  /// The folders in which other people's code and built products lie.
  private static let foreignFolders = [
    "Pods", "Carthage", "node_modules", "DerivedData", "SourcePackages", "build", "*.framework",
    "*.xcframework", "*.app",
  ]

  package init(inFolder folder: String, limits: Limits) throws(RenderError) {
    guard folder.isFolder else {
      throw RenderError(.system, "cannot list \(folder): expected a folder")
    }
    project = ProjectFile(at: ProjectFile.name.path(from: folder))
    guard project.path.realPath == nil else {
      let remedy =
        "new xibs and storyboards are tested without a change to it; to start anew, delete it"
      throw RenderError(.scene, "\(project.path) is there already: \(remedy)")
    }
    project.exclude = Self.foreignFolders
    let paths = project.paths()
    func files(_ kinds: String...) -> [String] {
      paths.filter { kinds.contains($0.fileExtension?.lowercased() ?? "") }
    }
    project.catalogs = files("xcassets").filter { $0.path(from: folder).isFolder }
    for path in files("xib", "storyboard") { add(interface: path, limits: limits) }
    for path in files("ttf", "otf", "ttc") { add(font: path) }
    var resources = AppResources(catalogs: project.catalogs.map { $0.path(from: folder) })
    resources.appFolder = folder
    scenes = try Workers().map(files("json")) { [resources] path in
      let file = try? SceneFile(path: path.path(from: folder), limits: limits)
      return file?.isSurelyScene(with: resources) == true ? path : nil
    }.compactMap { $0 }
    guard !screens.isEmpty || !scenes.isEmpty else {
      let lines =
        ["there is no scene, and no xib or storyboard of iOS, in \(folder)"]
        + faults.map(\.description)
      throw RenderError(.scene, lines.joined(separator: "\n  "))
    }
  }

  package var path: String { project.path }

  /// The project file, with its keys in the order that a person reads them.
  package var bytes: [UInt8] {
    func text(_ string: String) -> String {
      String(decoding: JSONValue(string).bytes().dropLast(), as: UTF8.self)
    }
    func block(_ ends: String, _ lines: [String]) -> String {
      lines.isEmpty
        ? ends : "\(ends.prefix(1))\n    \(lines.joined(separator: ",\n    "))\n  \(ends.suffix(1))"
    }
    let members = [
      ("goldens", text(project.goldens)), ("device", text(project.device?.name ?? "")),
      (
        "variants",
        block("{}", [#""light": "--appearance light""#, #""dark": "--appearance dark""#])
      ),
      ("include", block("[]", (project.include + scenes.map(Self.placed)).map(text))),
      ("exclude", block("[]", project.exclude.map(text))),
      ("catalogs", block("[]", project.catalogs.map(text))),
      ("fonts", block("[]", project.fonts.map(text))),
      ("screens", block("{}", screens.map { text($0) + ": {}" })),
    ]
    return Array("{\n\(members.map { "  \(text($0)): \($1)" }.joined(separator: ",\n"))\n}\n".utf8)
  }

  /// What was found and what was left out, for a person.
  package var summary: String {
    let found = [
      "\(screens.count.counting("interface file")) with \(rootCount.counting("controller, cell or view", "controllers, cells and views"))",
      scenes.count.counting("scene"), project.catalogs.count.counting("catalog"),
      project.fonts.count.counting("font"),
    ]
    let lines =
      faults.map { "warning: left out: \($0)" } + ["Found \(found.joined(separator: ", "))."]
    return (lines + [skipped.asSkippedFiles].compactMap { $0 }).joined(separator: "\n")
  }

  /// A pattern for just this path.
  private static func placed(_ path: String) -> String { path.contains("/") ? path : "./" + path }

  private mutating func add(interface path: String, limits: Limits) {
    do {
      let file = try SceneFile(path: path.path(from: project.folder), limits: limits)
      if let kind = file.otherKind { return skipped.append(kind) }
      rootCount += try file.roots().count { !$0.isReference }
      screens.append(path)
    } catch {
      faults.append(error)
      project.exclude.append(Self.placed(path))
    }
  }

  private mutating func add(font path: String) {
    // On the phone, an app's copy of one weight of the system font does not replace the others.
    guard path.pathSteps.last?.foldedName.hasPrefix("sfpro") == false,
      !project.fonts.contains(where: { $0.pathSteps.last == path.pathSteps.last })
    else { return }
    do {
      var renderer = Renderer()
      try renderer.addFonts(inFolder: path.path(from: project.folder))
      project.fonts.append(path)
    } catch {
      faults.append(error)
    }
  }
}
