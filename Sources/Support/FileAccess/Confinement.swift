import ViewDiagnostics

/// The folders and files that a stranger's names may lead to. Hidden files in the folders are left
/// out, since that is where keys are kept.
package struct Confinement: Sendable {
  private var roots: Set<Verbatim> = []

  /// Admits some folders with what they hold, or single files.
  package init(_ paths: [String] = []) { admit(paths) }

  /// Admits more.
  package mutating func admit(_ paths: [String]) {
    roots.formUnion(paths.map(\.eventualRealPath.verbatim))
  }

  /// Whether an absolute path lies inside, by its spelling alone.
  package func holds(_ absolutePath: String) -> Bool {
    var path = absolutePath
    while !roots.contains(path.verbatim) {
      guard let name = path.pathSteps.last, !Self.isHidden(name) else { return false }
      path = path.directory
    }
    return true
  }

  /// Kubernetes links each file of a volume into a folder such as `..2026_01_01`.
  private static func isHidden(_ name: String) -> Bool {
    name.utf8.first == UInt8(ascii: ".") && !name.utf8.starts(with: "..2".utf8)
  }
}
