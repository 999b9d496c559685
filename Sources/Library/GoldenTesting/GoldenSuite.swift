import FileAccess
import Options
import ViewRaster
import WorkerThreads

/// A folder of scenes and the mirrored folder of their goldens.
package struct GoldenSuite: Sendable {
  package var scenes = "Scenes"
  package var goldens = "Golden"
  /// The whole path of a scene or a golden, from its folder, runs that one. Any other text runs the
  /// scenes whose paths hold it.
  package var filter: String?
  /// What each scene may use, and is held to.
  package var grants = Grants()
  /// What every scene is drawn with.
  package var options = ExportOptions()
  /// With variants, each scene has a golden for each of them, and no plain one.
  package var variants: [Variant] = []
  /// The flags that the command to accept a failure must repeat.
  package var arguments: [String] = []
  package var check = GoldenCheck()

  /// One golden to check.
  private struct Case: Sendable {
    var name: String
    let scene: (stem: String, path: String)
    var options: ExportOptions
    var variant: Variant?
    /// Whether it is one of its scene's `goldenTimes`.
    var isMoment = false
  }

  /// What came of running a suite.
  package struct Run: Sendable {
    /// One for each golden that was checked, in the order of their scenes' names.
    package let results: [(name: String, outcome: Outcome)]
    /// Goldens that have no scene.
    package let orphans: [String]
    /// The command that accepts each failed golden, if one does, by the golden's name.
    package let remedies: [Verbatim: String]
    /// The goldens, and the files that the scenes are made from.
    var files: RunFiles
    /// `versionNote` is set only if something failed, since finding the versions loads every
    /// library.
    package fileprivate(set) var versionNote: String?

    package var failures: [(name: String, message: String, outcome: Outcome)] {
      results.compactMap { name, outcome in
        if case .failed(let message, _) = outcome.verdict { (name, message, outcome) } else { nil }
      }
    }
  }

  package init() {}

  package func run() throws -> Run {
    let versions = VersionRecord(inFolder: goldens)
    let files = try Folder.scenes(in: scenes, except: versions.lies)
    // Only reading a scene tells which goldens it has, and which files it needs.
    let surveys = try Workers().map(cases(of: files).filter(isWorthReading), survey)
    let all = surveys.flatMap(\.cases)
    var check = check
    check.files.addInputs(surveys.flatMap(\.inputs) + grants.inputFiles)
    try refuseSharedGoldens(among: all)
    let named = all.filter(isNamedByFilter)
    let chosen = named.isEmpty ? all.filter { matches(relativePath(of: $0.scene)) } : named
    guard !chosen.isEmpty else {
      throw RenderError(.scene, "no scene in \(scenes) matches the filter \((filter ?? "").quoted)")
    }

    var renderer = try grants.renderer()
    renderer.team = Team(size: Workers.available)
    let outcomes = try Workers(team: renderer.team).map(chosen) { [check, renderer] item in
      check.run(golden: path(of: item), renderer: renderer, options: item.options) {
        try grants.scene(at: item.scene.path, for: item.options)
      }
    }
    var remedies: [Verbatim: String] = [:]
    for (item, outcome) in zip(chosen, outcomes) {
      guard case .failed(_, let mode?) = outcome.verdict else { continue }
      remedies[item.name.verbatim] = command(accepting: item, by: mode)
    }
    var run = Run(
      results: Array(zip(chosen.map(\.name), outcomes)),
      orphans: orphans(of: Set(files.map(\.stem))), remedies: remedies, files: check.files)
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

  /// A run that records reads every scene, so that it replaces no golden or image of another.
  private func isWorthReading(_ item: Case) -> Bool {
    check.record != .never || matches(relativePath(of: item.scene))
      || filter?.hasPrefix(item.name + ".") == true
  }

  private func isNamedByFilter(_ item: Case) -> Bool {
    [relativePath(of: item.scene).verbatim, (item.name + ".png").verbatim].contains(
      filter?.verbatim)
  }

  /// A scene with `goldenTimes` has a golden for each, unless the options name a time.
  @Sendable private func survey(_ item: Case) -> (cases: [Case], inputs: [String]) {
    guard let scene = try? grants.scene(at: item.scene.path, for: item.options) else {
      return ([item], [item.scene.path])
    }
    let moments = (item.options.time == nil ? scene.goldenMoments : []).map { time, suffix in
      var moment = item
      moment.name += suffix
      moment.options.time = time
      moment.isMoment = true
      return moment
    }
    let inputs = item.options.inputFiles(of: scene, limits: grants.limits)
    return (moments.isEmpty ? [item] : moments, inputs)
  }

  private func refuseSharedGoldens(among cases: [Case]) throws(RenderError) {
    var files = RunFiles()
    for item in cases {
      guard let other = files.claim(path(of: item), for: item.scene.path) else { continue }
      throw RenderError(
        .scene,
        "\(other) and \(item.scene.path) would share the golden \(path(of: item)); rename one")
    }
  }

  private func path(of item: Case) -> String { "\(goldens)/\(item.name).png" }

  private func cases(of files: [(stem: String, path: String)]) throws(RenderError) -> [Case] {
    let varied = try variants.map { variant throws(RenderError) in
      (variant, try variant.options(over: options))
    }
    let cases = files.flatMap { scene in
      varied.isEmpty
        ? [Case(name: scene.stem, scene: scene, options: options)]
        : varied.map {
          Case(name: "\(scene.stem).\($0.name)", scene: scene, options: $1, variant: $0)
        }
    }
    var taken = Set(varied.isEmpty ? [] : files.map(\.stem.verbatim))
    if let twice = cases.first(where: { !taken.insert($0.name.verbatim).inserted }) {
      throw RenderError(.option, "two goldens would be named \(twice.name).png; rename a variant")
    }
    return cases
  }

  private func command(accepting item: Case, by mode: RecordMode) -> String {
    let name = item.isMoment ? item.name + ".png" : relativePath(of: item.scene)
    let own = ["--record", mode.rawValue, "--filter", name]
    let variant = item.variant.map { ["--variant", $0.text] } ?? []
    return (["render", "test", scenes, goldens] + own + arguments + variant).map(\.shellWord)
      .joined(separator: " ")
  }

  private func relativePath(of scene: (stem: String, path: String)) -> String {
    String(scene.path.dropFirst(scenes.count).drop { $0 == "/" })
  }

  private func matches(_ path: String) -> Bool {
    filter.map { path.firstRange(of: $0) != nil } ?? true
  }

  /// A variant's golden has a scene, also in a run without that variant.
  private func orphans(of names: Set<String>) -> [String] {
    // A folder that is not there yet has no orphans.
    let found = (try? Folder.files(in: goldens, withExtensions: ["png"])) ?? []
    return found.filter { golden in
      let stems = sequence(first: golden.stem) {
        $0.fileExtension == nil ? nil : $0.withoutExtension
      }
      return matches(golden.stem) && !stems.contains(where: names.contains)
    }.map(\.path)
  }
}
