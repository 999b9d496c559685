import FileAccess
import ViewRaster

/// One golden to check.
struct GoldenCase: Sendable {
  /// Its path in the goldens' folder, without `.png`.
  var name: String
  /// The scene's file, and its path from the scenes' folder.
  let path, relativePath: String
  var options: ExportOptions
  /// The variant that the command line gave, which the command to accept it must repeat.
  var variant: Variant?
  /// Whether its file has other goldens too, so that only its own name picks it out.
  var hasSiblings = false

  /// The same with a further part in its name.
  func named(_ part: String, _ change: (inout GoldenCase) -> Void) -> GoldenCase {
    var item = self
    item.name += "." + part
    change(&item)
    return item
  }
}

/// The goldens that a suite has, and the files that it passed over.
struct CaseList {
  var cases: [GoldenCase] = []
  /// Why each of those files has no golden, as in `for macOS`.
  var skipped: [String] = []
}
