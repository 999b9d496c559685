import FileAccess
import FoundationEssentials
import ViewRaster

/// The file that says which libraries and fonts a folder of goldens was made with.
package struct VersionRecord: Sendable {
  let path: String

  /// The record of a folder, whether or not it is there yet.
  package init(inFolder folder: String) { path = folder + "/versions.json" }

  /// The record in a golden's folder or the nearest one above.
  package init?(nearest golden: String) {
    guard
      let record = golden.enclosingFolders.map(VersionRecord.init(inFolder:)).first(where: \.exists)
    else { return nil }
    self = record
  }

  private static let current = Dictionary(Renderer.libraryVersions) { $1 }

  /// Records this machine's versions, unless the goldens are frozen.
  package func write() throws {
    guard frozenMarker(of: path) == nil else { return }
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys]
    try Folder.write(Array(encoder.encode(Self.current)) + "\n".utf8, to: path)
  }

  package var exists: Bool { path.realPath != nil }

  /// Whether a file among the scenes is this record, and not a scene of its name.
  func lies(at other: String) -> Bool {
    other.realPath == path.realPath && recorded?["Cairo"] != nil
  }

  private var recorded: [String: String]? {
    try? JSONDecoder().decode(
      [String: String].self, from: FileManager.default.contents(atPath: path) ?? Data())
  }

  /// What to add to a failure, if this machine's versions differ from those on record.
  package var note: String? {
    guard exists else { return nil }
    guard let recorded else {
      return "\(path) is not a record of versions, so they cannot be compared"
    }
    let changes = Self.current.sorted { $0.key < $1.key }.compactMap { name, version in
      recorded[name].flatMap { $0 == version ? nil : "\(name) \($0) (here \(version))" }
    }
    return changes.isEmpty
      ? nil
      : "the goldens were made with other versions, which may explain this: "
        + changes.joined(separator: ", ")
  }
}
