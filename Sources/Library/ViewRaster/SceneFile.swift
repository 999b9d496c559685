import Budgeting
import Catalogs
import FileAccess
import Importing
import Lottie
import SceneFormat

/// The bytes of a scene, a xib, a storyboard or a Lottie, and where they came from.
package struct SceneFile {
  package typealias Root = InterfaceFile.Root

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
  package func scene(for options: ExportOptions, resources: AppResources, home: String? = nil)
    throws(RenderError) -> Scene
  {
    let own = directory ?? "."
    let sets = try resources.index(
      for: own, isInterface: isInterface && path != nil, home: home ?? own)
    let way = home.map { own.eventualRealPath.relativePath(from: $0.eventualRealPath) }
    return try scene(for: options, sets: sets, assetFolder: way)
  }

  /// `assetFolder` is put before the names of a Lottie's files.
  package func scene(for options: ExportOptions, sets: CatalogIndex?, assetFolder: String? = nil)
    throws(RenderError) -> Scene
  {
    defer { withExtendedLifetime(bytes) {} }
    var sets = sets
    sets?.traits = options.traits
    let strings = try path.map { path throws(RenderError) in
      try StringTable(translating: path, for: options.traits, limits: limits)
    }
    var scene: Scene
    if isInterface {
      var request = ImportRequest(root: options.root, traits: options.traits, catalogs: sets)
      request.strings = strings ?? request.strings
      (request.statesSafeArea, request.fitsSmallViews) = (
        options.safeArea != nil, options.showsWholeContent
      )
      scene = try located { () throws(RenderError) in
        try InterfaceFile(bytes, limits: limits).scene(for: request)
      }
      scene.source.name = name
      scene.source.sets = sets
    } else if let lottie = try lottie(assetFolder: assetFolder) {
      scene = lottie.scene
      (scene.source.name, scene.source.sets) = (name, sets)
    } else {
      scene = try SceneReader.read(
        UnsafeRawBufferPointer(bytes.buffer), name: name, limits: limits, sets: sets)
      do throws(RenderError) {
        try scene.apply(
          (strings?.strings ?? [:]).sorted(by: <).map { Scene.Change($0, to: $1) }, limits: limits)
      } catch {
        throw RenderError(.scene, error.description, file: strings?.path)
      }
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
  package var isInterface: Bool { InterfaceFile.recognizes(bytes) }

  /// What it is instead, if it was never meant as a scene: a file of another system, or JSON in
  /// which under half of the keys are a scene's or a view's.
  package var otherKind: String? {
    defer { withExtendedLifetime(bytes) {} }
    if isInterface { return InterfaceFile.otherSystem(of: bytes).map { "for " + $0 } }
    guard let share = shareOfSceneKeys, share < 0.5, (try? isImportable()) == false else {
      return nil
    }
    return "with other JSON"
  }

  /// Whether it is a scene beyond doubt: it has a tree or a frame, and reads without a warning.
  package func isSurelyScene(with resources: AppResources) -> Bool {
    guard shareOfSceneKeys == 1, let scene = try? scene(for: ExportOptions(), resources: resources)
    else { return false }
    return scene.source.warnings.isEmpty && scene.root != View()
      && (scene.size != nil || scene.root.hasSize || scene.root.layout != nil)
  }

  /// Nil for what is not JSON.
  private var shareOfSceneKeys: Double? {
    try? JSON.parse(foreign: UnsafeRawBufferPointer(bytes.buffer), limits: limits) { top in
      let keys = top.members.map(\.key)
      let known = keys.count { Scene.table.position(of: $0) ?? View.table.position(of: $0) != nil }
      return top.isList
        ? 0 : keys.isEmpty || keys.contains("root") ? 1 : Double(known) / Double(keys.count)
    }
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
