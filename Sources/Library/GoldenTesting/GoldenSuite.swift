import FileAccess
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
  /// What each scene is held to.
  package var limits = Limits()
  /// How each pair is compared.
  package var check = GoldenCheck()

  /// What came of running a suite.
  package struct Run: Sendable {
    /// One for each scene that was run, in the order of their names.
    package let results: [(name: String, outcome: Outcome)]
    /// Goldens that have no scene.
    package let orphans: [String]
    /// Set only if something failed, since finding the versions loads every library.
    package fileprivate(set) var versionNote: String?

    /// The results that failed.
    package var failures: [(name: String, message: String, remedy: RecordMode?, outcome: Outcome)] {
      results.compactMap { name, outcome in
        if case .failed(let message, let remedy) = outcome.verdict {
          (name, message, remedy, outcome)
        } else {
          nil
        }
      }
    }
  }

  /// Makes a suite of the usual folders.
  package init() {}

  /// Checks the scenes in parallel.
  package func run() throws -> Run {
    let all = try Folder.scenes(in: scenes) { $0 == goldens + "/versions.json" }
    let chosen = all.filter { matches($0.stem + ".json") }
    guard !chosen.isEmpty else {
      throw RenderError(.scene, "no scene in \(scenes) matches the filter \((filter ?? "").quoted)")
    }

    let renderer = Renderer(limits: limits, threads: chosen.count == 1 ? nil : 1)
    let results = try Workers().map(chosen) { name, path in
      (
        name: name,
        outcome: check.run(golden: "\(goldens)/\(name).png", renderer: renderer) {
          try Scene(contentsOfFile: path, limits: limits)
        }
      )
    }
    let versions = VersionRecord(inFolder: goldens)
    var run = Run(results: results, orphans: orphans(of: Set(all.map(\.stem))))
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

  /// The command that accepts a failure.
  package func command(accepting name: String, by mode: RecordMode) -> String {
    let tolerance = check.tolerance > 0 ? ["--tolerance", String(check.tolerance)] : []
    return
      (["render", "test", scenes, goldens, "--record", mode.rawValue, "--filter", name + ".json"]
      + tolerance).map(
        \.shellWord
      ).joined(separator: " ")
  }

  private func matches(_ path: String) -> Bool {
    filter.map { path.firstRange(of: $0) != nil } ?? true
  }

  private func orphans(of names: Set<String>) -> [String] {
    // A folder that is not there yet has no orphans.
    ((try? Folder.files(in: goldens, withExtension: "png")) ?? []).filter {
      !names.contains($0.stem) && matches($0.stem)
    }.map(\.path)
  }
}

extension String {
  fileprivate var shellWord: String {
    allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_./".contains($0)) }
      ? self : "'" + replacing("'", with: "'\\''") + "'"
  }
}
