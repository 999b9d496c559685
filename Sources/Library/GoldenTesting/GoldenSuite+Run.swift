import FileAccess
import ViewRaster

extension GoldenSuite {
  /// What came of running a suite.
  package struct Run: Sendable {
    /// One for each golden that was checked, in the order of their scenes' names.
    package let results: [(name: String, outcome: Outcome)]
    /// Goldens that have no scene.
    package let orphans: [String]
    /// Why each file that was passed over has no golden.
    let skipped: [String]
    /// The command that accepts each failed golden, if one does, by the golden's name.
    package let remedies: [Verbatim: String]
    /// The goldens, and the files that the scenes are made from.
    var files: RunFiles
    /// `versionNote` is set only if something failed, since finding the versions loads every
    /// library.
    package internal(set) var versionNote: String?

    package var failures: [(name: String, message: String, outcome: Outcome)] {
      results.compactMap { name, outcome in
        if case .failed(let message, _) = outcome.verdict { (name, message, outcome) } else { nil }
      }
    }
  }
}
