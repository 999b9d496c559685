import FileAccess
import SceneFormat
import ViewRaster

/// The data for one picture.
package struct Row: Sendable {
  /// Where it starts in its file.
  package let line: Int
  /// Its changes, or why it cannot be read.
  package let changes: Result<[Scene.Change], RenderError>
  /// What its `file` cell says.
  package let file: String?

  /// An empty cell changes nothing.
  init(line: Int, cells: Result<[Scene.Change], RenderError>) {
    let filled = cells.map { $0.filter { !$0.value.isEmpty } }
    self.line = line
    changes = filled.map { $0.filter { !Self.isFileColumn($0.key) } }
    file = (try? filled.get())?.last { Self.isFileColumn($0.key) }?.value.trimmed
  }

  static func isFileColumn(_ name: String) -> Bool { name.foldedName == "file" }

  /// Reads a file of rows, in the format that its extension names.
  package static func all(inFile path: String, for template: Scene, limits: Limits)
    throws(RenderError) -> [Row]
  {
    let targets = try ChangeTargets(in: template, limits: limits)
    do throws(RenderError) {
      guard let file = try OpenFile(path).read(limit: limits.sceneBytes) else {
        let limit = "the limit of \(limits.sceneBytes.grouped) bytes (--max-scene-bytes)"
        throw RenderError(.limit, "the rows are larger than \(limit)")
      }
      defer { withExtendedLifetime(file) {} }
      let rows = try all(
        in: UnsafeRawBufferPointer(file.buffer), kind: path.fileExtension?.lowercased(),
        for: targets, limits: limits)
      guard !rows.isEmpty else { throw RenderError(.scene, "there are no rows") }
      return rows
    } catch {
      throw error.located(file: path)
    }
  }

  /// Reads rows from bytes. `kind` is a file extension.
  package static func all(
    in bytes: UnsafeRawBufferPointer, kind: String?, for targets: ChangeTargets, limits: Limits
  ) throws(RenderError) -> [Row] {
    switch kind {
    case "json": try ChangeObjects.rows(in: bytes, for: targets, limits: limits).map(Row.init)
    case "jsonl", "ndjson": lines(in: bytes.withoutByteOrderMark, for: targets, limits: limits)
    case "xlsx", "xls", "ods", "numbers":
      throw RenderError(.syntax, "expected .csv, .tsv, .json or .jsonl; save it as \"CSV UTF-8\"")
    default: try Sheet(bytes, for: targets).rows()
    }
  }

  private static func lines(
    in bytes: UnsafeRawBufferPointer, for targets: ChangeTargets, limits: Limits
  ) -> [Row] {
    let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    return zip(1..., lines).filter { $1.contains { $0 > 32 } }.map { number, line in
      let cells = Result { () throws(RenderError) in
        try ChangeObjects.changes(in: .init(rebasing: line), for: targets, limits: limits)
      }
      // The place that the parser gives is within the one line.
      return Row(
        line: number, cells: cells.mapError { RenderError($0.kind, $0.diagnostic.message) })
    }
  }
}
