import FileAccess
import Options
import ViewRaster
import WorkerThreads

/// A folder of scenes or an app's project, and the mirrored folder of their goldens.
package struct GoldenSuite: Sendable {
  package var scenes = "Scenes"
  package var goldens = "Golden"
  /// With a project, that lists the scenes.
  package private(set) var project: ProjectFile?
  /// The whole path of a scene or a golden, from its folder, runs that one. Any other text runs the
  /// scenes whose paths hold it.
  package var filter: String?
  /// Of every `count` goldens, it runs the one at `number`, from 1.
  package var shard = (number: 1, count: 1)
  /// How many goldens are checked at once.
  package var jobs = Workers.available
  /// What each scene may use, and is held to.
  package var grants = Grants()
  /// What every scene is drawn with.
  package var options = ExportOptions()
  /// With variants, each scene has a golden for each of them, and no plain one.
  package var variants: [Variant] = []
  /// The flags that the command to accept a failure must repeat.
  package var arguments: [String] = []
  package var check = GoldenCheck()

  package init() {}

  /// Takes the scenes, the goldens, the catalogs and the fonts from a project.
  package mutating func use(_ project: ProjectFile) {
    (self.project, scenes) = (project, project.folder)
    goldens = project.goldens.path(from: project.folder)
    grants.resources.catalogs += project.catalogs.map { $0.path(from: project.folder) }
    grants.resources.appFolder = project.folder
    grants.fontFolders += project.fonts.map { $0.path(from: project.folder) }
  }

  package func run() throws -> Run {
    let versions = VersionRecord(inFolder: goldens)
    // A folder that is not there yet has no goldens.
    let stored = (try? Folder.files(in: goldens, withExtensions: ["png"])) ?? []
    let (list, owners) = try listCases(stored: stored.map(\.stem))
    let surveys = try Workers(count: jobs).map(list.cases.filter(isWorthReading), survey)
    let all = surveys.flatMap(\.cases)
    var check = check
    check.files.addInputs(surveys.flatMap(\.inputs) + grants.inputFiles)
    try refuseSharedGoldens(among: all)
    let chosen = try choose(among: all)

    var renderer = try grants.renderer()
    renderer.team = Team(size: jobs)
    let outcomes = try Workers(count: jobs, team: renderer.team).map(chosen) {
      [check, renderer] item in
      check.run(golden: path(of: item), renderer: renderer, options: item.options) {
        try grants.scene(at: item.path, for: item.options)
      }
    }
    var remedies: [Verbatim: String] = [:]
    for (item, outcome) in zip(chosen, outcomes) {
      guard case .failed(_, let mode?) = outcome.verdict else { continue }
      remedies[item.name.verbatim] = command(accepting: item, by: mode)
    }
    let orphans = stored.filter {
      shard.number == 1 && matches($0.stem)
        && !$0.stem.withShorterStems.contains(where: owners.contains)
    }
    var run = Run(
      results: Array(zip(chosen.map(\.name), outcomes)), orphans: orphans.map(\.path),
      skipped: list.skipped, remedies: remedies, files: check.files)
    // A report may share the goldens' folder.
    run.files.addInputs(all.map(path))
    if !run.failures.isEmpty {
      let notes = [versions.note, Renderer.fontsNote].compactMap { $0 }
      run.versionNote = notes.isEmpty ? nil : notes.joined(separator: "\n")
    }
    // The record speaks for all the goldens, so it changes only when all of them hold under these
    // versions.
    if check.record != .never, !check.files.reads(versions.path),
      !versions.exists || (run.failures.isEmpty && chosen.count == all.count)
    {
      try versions.write()
    }
    return run
  }

  /// `owners` are the names that a golden with a scene starts with. A variant's golden has a scene,
  /// also in a run without that variant.
  private func listCases(stored: [String]) throws(RenderError) -> (
    list: CaseList, owners: Set<String>
  ) {
    guard let project else {
      let (list, stems) = try casesInFolder(recorded: Set(stored.flatMap(\.withShorterStems)))
      return (list, stems)
    }
    let list = try cases(in: project)
    return (list, Set(list.cases.map { $0.variant == nil ? $0.name : $0.name.withoutExtension }))
  }

  private func choose(among all: [GoldenCase]) throws(RenderError) -> [GoldenCase] {
    let named = all.filter {
      [$0.relativePath.verbatim, ($0.name + ".png").verbatim].contains(filter?.verbatim)
    }
    let chosen = named.isEmpty ? all.filter(matches) : named
    guard !chosen.isEmpty else {
      let cause = filter.map { "no scene in \(scenes) matches the filter \($0.quoted)" }
      throw RenderError(
        .scene, cause ?? "there is no scene, and no xib or storyboard of iOS, in \(scenes)")
    }
    return chosen.enumerated().filter { $0.offset % shard.count == shard.number - 1 }.map(\.element)
  }

  /// A run that records reads every scene, so that it replaces no golden or image of another.
  private func isWorthReading(_ item: GoldenCase) -> Bool {
    check.record != .never || matches(item) || filter?.hasPrefix(item.name + ".") == true
  }

  /// Only reading a scene tells which files it needs, and whether it has `goldenTimes`. It has a
  /// golden for each of those, unless the options name a time.
  @Sendable private func survey(_ item: GoldenCase) -> (cases: [GoldenCase], inputs: [String]) {
    // A run that writes nothing need not know what a xib reads, and a xib has no times.
    let isIdle =
      check.record == .never && !check.keepsImages
      && ["xib", "storyboard"].contains(item.path.fileExtension)
    guard !isIdle, let scene = try? grants.scene(at: item.path, for: item.options) else {
      return ([item], [item.path])
    }
    let moments = (item.options.time == nil ? scene.goldenMoments : []).map { time, suffix in
      item.named(String(suffix.dropFirst())) { ($0.options.time, $0.hasSiblings) = (time, true) }
    }
    let inputs = item.options.inputFiles(of: scene, limits: grants.limits)
    return (moments.isEmpty ? [item] : moments, inputs)
  }

  private func refuseSharedGoldens(among cases: [GoldenCase]) throws(RenderError) {
    var files = RunFiles()
    var names: Set<Verbatim> = []
    for item in cases {
      if let other = files.claim(path(of: item), for: item.path) {
        throw RenderError(
          .scene, "\(other) and \(item.path) would share the golden \(path(of: item)); rename one")
      }
      guard names.insert(item.name.verbatim).inserted else {
        throw RenderError(
          .scene, "two goldens would be named \(item.name).png; rename a state or a variant")
      }
    }
  }

  private func path(of item: GoldenCase) -> String { "\(goldens)/\(item.name).png" }

  private func command(accepting item: GoldenCase, by mode: RecordMode) -> String {
    let suite = project.map { ["--project", $0.path] } ?? [scenes, goldens]
    let own = [
      "--record", mode.rawValue, "--filter",
      item.hasSiblings ? item.name + ".png" : item.relativePath,
    ]
    let variant = item.variant.map { ["--variant", $0.text] } ?? []
    return (["render", "test"] + suite + own + arguments + variant).map(\.shellWord).joined(
      separator: " ")
  }

  private func matches(_ item: GoldenCase) -> Bool {
    matches(item.relativePath) || (project != nil && matches(item.name))
  }

  private func matches(_ path: String) -> Bool {
    filter.map { path.firstRange(of: $0) != nil } ?? true
  }
}

extension String {
  /// `a.dark.t1`, `a.dark` and `a`.
  fileprivate var withShorterStems: [String] {
    Array(sequence(first: self) { $0.fileExtension == nil ? nil : $0.withoutExtension })
  }
}
