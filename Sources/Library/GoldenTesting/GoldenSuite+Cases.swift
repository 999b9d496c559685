import FileAccess
import ViewRaster
import WorkerThreads

extension GoldenSuite {
  /// A golden for each scene in the folder, and each variant. A file that is no scene is passed
  /// over, unless it has a golden.
  func casesInFolder(recorded: Set<String>) throws(RenderError) -> (
    list: CaseList, stems: Set<String>
  ) {
    let files = try Folder.scenes(in: scenes, except: VersionRecord(inFolder: goldens).lies)
    let varied = try variants.map { variant throws(RenderError) in
      (variant, try variant.options(over: options))
    }
    let kinds = try Workers(count: jobs).map(files) { [grants] file in
      recorded.contains(file.stem)
        ? nil : (try? SceneFile(path: file.path, limits: grants.limits))?.otherKind
    }
    var list = CaseList(skipped: kinds.compactMap { $0 })
    for (file, kind) in zip(files, kinds) where kind == nil {
      let relative = String(file.path.dropFirst(scenes.count).drop { $0 == "/" })
      let plain = GoldenCase(
        name: file.stem, path: file.path, relativePath: relative, options: options)
      list.cases +=
        varied.isEmpty
        ? [plain]
        : varied.map { variant, options in
          plain.named(variant.name) { ($0.options, $0.variant) = (options, variant) }
        }
    }
    var taken = Set(varied.isEmpty ? [] : files.map(\.stem.verbatim))
    if let twice = list.cases.first(where: { !taken.insert($0.name.verbatim).inserted }) {
      throw RenderError(.option, "two goldens would be named \(twice.name).png; rename a variant")
    }
    return (list, Set(files.map(\.stem)))
  }

  /// A golden for each root of each file of a project, in each state and each variant.
  func cases(in project: ProjectFile) throws(RenderError) -> CaseList {
    let lists = try Workers(count: jobs).map(project.files()) { try cases(of: $0, in: project) }
    return CaseList(cases: lists.flatMap(\.cases), skipped: lists.flatMap(\.skipped))
  }

  private func cases(of source: (stem: String, path: String), in project: ProjectFile)
    throws(RenderError) -> CaseList
  {
    let path = source.path.path(from: project.folder)
    let file = try? SceneFile(path: path, limits: grants.limits)
    if let kind = file?.otherKind { return CaseList(skipped: [kind]) }
    var plain = GoldenCase(
      name: source.stem, path: path, relativePath: source.path, options: ExportOptions(),
      hasSiblings: true)
    if file?.isInterface == true {
      (plain.options.device, plain.options.showsWholeContent) = (project.device, true)
    }

    // A file that cannot be read keeps one golden, which fails with the cause.
    let found = (file?.isInterface == true ? try? file?.roots() : nil)?.filter { !$0.isReference }
    let screen = project.screens[source.path]
    let roots = screen?.roots?.map { (name: $0, id: $0) } ?? found.map(Self.names)
    if roots?.isEmpty == true { return CaseList(skipped: ["without a view"]) }
    var cases =
      roots?.map { root in plain.named(root.name.asFileName) { $0.options.root = root.id } } ?? [
        plain
      ]
    if found?.count == 1, cases.count == 1 { cases[0].name = plain.name }
    let usual = cases
    for state in screen?.states ?? [] {
      let own = try state.options(over: ExportOptions())
      for base in own.root == nil ? usual : [plain] {
        let options = try state.options(over: base.options)
        cases.append(base.named(state.name) { $0.options = options })
      }
    }

    var varied: [GoldenCase] = []
    let all = variants.isEmpty ? project.variants : variants
    for item in cases {
      if all.isEmpty { varied.append(item) }
      for variant in all {
        let options = try variant.options(over: item.options)
        varied.append(
          item.named(variant.name) {
            ($0.options, $0.variant) = (options, variants.isEmpty ? nil : variant)
          })
      }
    }
    for index in varied.indices {
      var own = options
      own.fill(from: varied[index].options)
      varied[index].options = own
    }
    return CaseList(cases: varied)
  }

  /// A root is called by its identifier or its class, and by its id where those are not its alone.
  private static func names(of roots: [SceneFile.Root]) -> [(name: String, id: String)] {
    let names = roots.map { $0.identifier ?? $0.className ?? $0.kind }
    let counts = Dictionary(names.map { ($0.asFileName.lowercased(), 1) }, uniquingKeysWith: +)
    return zip(names, roots).map { name, root in
      (counts[name.asFileName.lowercased()] == 1 ? name : name + "-" + root.id, root.id)
    }
  }
}

extension String {
  fileprivate var asFileName: String {
    String(prefix(100).map { $0.isLetter || $0.isNumber || "-_@+".contains($0) ? $0 : "_" })
  }
}
