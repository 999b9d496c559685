import Budgeting
import Catalogs
import FileAccess
import Importing
import Lottie
import SceneFormat

/// The bytes of a scene, a xib, a storyboard or a Lottie, and where they came from.
package struct SceneFile {
  private let bytes: FileBytes
  /// What messages call it.
  private let name: String?
  private let limits: Limits
  /// `path` is nil for bytes that came from no file, or through a pipe.
  private var path: String?
  private var directory: String? { path?.directory }

  /// Takes bytes that came from no folder.
  package init(_ bytes: FileBytes, name: String?, limits: Limits) {
    self.bytes = bytes
    self.name = name
    self.limits = limits
  }

  package init(_ file: consuming OpenFile, name: String, limits: Limits) throws(RenderError) {
    guard let bytes = try file.read(limit: limits.sceneBytes) else {
      throw limits.sceneTooLarge.located(file: name)
    }
    self.init(bytes, name: name, limits: limits)
  }

  package init(path: String, limits: Limits) throws(RenderError) {
    do throws(RenderError) {
      try InterfaceFile.refuseCompiled(path: path)
      let file = try OpenFile(path)
      let isRegular = file.isRegular
      try self.init(file, name: path, limits: limits)
      if isRegular { self.path = path }
    } catch {
      throw error.located(file: path)
    }
  }

  /// The scene, with the catalogs beside the file and some more. An imported one has its paths from
  /// `home`, which is by default the file's folder.
  package func scene(for options: ExportOptions, catalogs: [String], home: String? = nil)
    throws(RenderError) -> Scene
  {
    if let missing = catalogs.first(where: { !$0.isFolder }) {
      throw RenderError(.option, "assets: \(missing) is not a folder")
    }
    let own = directory ?? "."
    // Xcode keeps what can be translated one folder further down.
    let isLocalized = isInterface && own.realPath?.hasSuffix(".lproj") == true
    let beside = [own] + (isLocalized ? [own + "/.."] : [])
    let sets = CatalogIndex(trees: catalogs, folders: beside, home: home ?? own)
    let way = home.map { own.eventualRealPath.relativePath(from: $0.eventualRealPath) }
    return try scene(for: options, sets: sets, assetFolder: way)
  }

  /// `assetFolder` is put before the names of a Lottie's files.
  package func scene(for options: ExportOptions, sets: CatalogIndex?, assetFolder: String? = nil)
    throws(RenderError) -> Scene
  {
    defer { withExtendedLifetime(bytes) {} }
    var scene: Scene
    if isInterface {
      scene = try located { () throws(RenderError) in
        try InterfaceFile(bytes, limits: limits).scene(
          root: options.root, device: options.device, catalogs: sets)
      }
      scene.source.name = name
      scene.source.sets = sets
    } else if let lottie = try lottie(assetFolder: assetFolder) {
      scene = lottie.scene
      (scene.source.name, scene.source.sets) = (name, sets)
    } else {
      scene = try SceneReader.read(
        UnsafeRawBufferPointer(bytes.buffer), name: name, limits: limits, sets: sets)
      if options.root != nil {
        scene.source.warnings.append(
          Diagnostic("root is ignored, since the file is no xib or storyboard; view chooses a view")
        )
      }
    }
    scene.source.warnings = scene.source.warnings.map { $0.inFile(name) }
    scene.source.directory = directory
    scene.source.path = path
    return scene
  }

  /// The controllers, cells and top-level views of a xib or a storyboard.
  package func roots() throws(RenderError) -> [InterfaceFile.Root] {
    try located { () throws(RenderError) in try InterfaceFile(bytes, limits: limits).roots }
  }

  /// Whether it is for the importer, which also says what is wrong with its like.
  package var isInterface: Bool {
    // The header of a gzip or zip file may hold any byte, "<" too.
    !bytes.isGzip && !bytes.buffer.starts(with: "PK".utf8) && InterfaceFile.recognizes(bytes)
  }

  /// Whether `import` turns it into a scene.
  package func isImportable() throws(RenderError) -> Bool {
    try located { () throws(RenderError) in try LottieFile(bytes, limits: limits) } != nil
      || isInterface
  }

  private func lottie(assetFolder: String?) throws(RenderError) -> LottieScene? {
    try located { () throws(RenderError) in
      let budget = Budget(memory: MemoryBudget(limit: limits.offscreenBytes), steps: limits.work)
      return try LottieFile(bytes, limits: limits)?.translated(
        assetFolder: assetFolder, budget: budget)
    }
  }

  private func located<Value>(_ body: () throws(RenderError) -> Value) throws(RenderError) -> Value
  {
    do {
      return try body()
    } catch {
      throw error.located(file: name)
    }
  }
}
