import FileAccess
import Options
import ViewRaster
import WorkerThreads

/// A folder of scenes and the mirrored folder of their goldens.
package struct GoldenSuite: Sendable {
  /// The folder of scenes.
  package var scenes = "Scenes"
  /// The folder of goldens.
  package var goldens = "Golden"
  /// Only scenes whose relative path holds this text are run.
  package var filter: String?
  /// What each scene may use, and is held to.
  package var grants = Grants()
  /// What every scene is drawn with.
  package var options = ExportOptions()
  /// With any, each scene has a golden for each, and no plain one.
  package var variants: [Variant] = []
  /// The flags that the command to accept a failure must repeat.
  package var arguments: [String] = []
  /// How each pair is compared.
  package var check = GoldenCheck()

  /// One golden to check.
  private struct Case: Sendable {
    var name: String
    let scene: (stem: String, path: String)
    var options: ExportOptions
    var variant: Variant?
  }

  /// What came of running a suite.
  package struct Run: Sendable {
    /// One for each golden that was checked, in the order of their scenes' names.
    package let results: [(name: String, outcome: Outcome)]
    /// Goldens that have no scene.
    package let orphans: [String]
    /// By the name of a failed golden, the command that accepts it, if one does.
    package let remedies: [String: String]
    /// Set only if something failed, since finding the versions loads every library.
    package fileprivate(set) var versionNote: String?

    /// The results that failed.
    package var failures: [(name: String, message: String, outcome: Outcome)] {
      results.compactMap { name, outcome in
        if case .failed(let message, _) = outcome.verdict { (name, message, outcome) } else { nil }
      }
    }
  }

  /// Makes a suite of the usual folders.
  package init() {}

  /// Checks the goldens in parallel.
  package func run() throws -> Run {
    let files = try Folder.scenes(in: scenes) { $0 == goldens + "/versions.json" }
    let all = try cases(of: files)
    let chosen = all.filter { matches(relativePath(of: $0.scene)) }
    guard !chosen.isEmpty else {
      throw RenderError(.scene, "no scene in \(scenes) matches the filter \((filter ?? "").quoted)")
    }

    var renderer = try grants.renderer()
    if chosen.count > 1 { renderer.threads = 1 }
    let checked = try Workers().map(chosen) { [renderer] in outcomes(of: $0, with: renderer) }
      .flatMap { $0 }
    var remedies: [String: String] = [:]
    for (item, outcome) in checked {
      guard case .failed(_, let mode?) = outcome.verdict else { continue }
      remedies[item.name] = command(accepting: item, by: mode)
    }
    var run = Run(
      results: checked.map { ($0.name, $1) },
      orphans: orphans(of: Set(files.map(\.stem))), remedies: remedies)
    let versions = VersionRecord(inFolder: goldens)
    if !run.failures.isEmpty {
      let notes = [versions.note, Renderer.fontsNote].compactMap { $0 }
      run.versionNote = notes.isEmpty ? nil : notes.joined(separator: "\n")
    }
    // The record speaks for all the goldens, so it changes only when all of them hold under these
    // versions.
    if check.record != .never,
      !versions.exists || (run.failures.isEmpty && chosen.count == all.count)
    {
      try versions.write()
    }
    return run
  }

  /// A scene with `goldenTimes` has a golden for each, unless the options name a time.
  private func outcomes(of item: Case, with renderer: Renderer) -> [(Case, Outcome)] {
    let scene = Result { try grants.scene(at: item.scene.path, for: item.options) }
    let times = item.options.time == nil ? (try? scene.get())?.goldenMoments ?? [] : []
    let timed = times.map { time, suffix in
      var moment = item
      moment.name += suffix
      moment.options.time = time
      return moment
    }
    return (timed.isEmpty ? [item] : timed).map { own in
      let golden = "\(goldens)/\(own.name).png"
      return (
        own, check.run(golden: golden, renderer: renderer, options: own.options, scene: scene.get)
      )
    }
  }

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
    var taken = Set(varied.isEmpty ? [] : files.map(\.stem))
    if let twice = cases.first(where: { !taken.insert($0.name).inserted }) {
      throw RenderError(.option, "two goldens would be named \(twice.name).png; rename a variant")
    }
    return cases
  }

  private func command(accepting item: Case, by mode: RecordMode) -> String {
    let own = ["--record", mode.rawValue, "--filter", relativePath(of: item.scene)]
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
