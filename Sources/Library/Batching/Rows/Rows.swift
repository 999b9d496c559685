import FileAccess
import SceneFormat
import ViewRaster

/// What a file of rows holds.
package struct Rows: Sendable {
  /// The rows in the file's order, without the empty ones of a sheet.
  package let all: [Row]
  /// What reading had to warn about.
  package var warnings: [Diagnostic] = []
}

extension Rows {
  /// Reads a file in the format that its extension names.
  package init(file path: String, for template: Scene, limits: Limits) throws(RenderError) {
    let targets = try ChangeTargets(in: template, limits: limits)
    do throws(RenderError) {
      guard let file = try OpenFile(path).read(limit: limits.sceneBytes) else {
        let limit = "the limit of \(limits.sceneBytes.grouped) bytes (--max-scene-bytes)"
        throw RenderError(.limit, "the rows are larger than \(limit)")
      }
      defer { withExtendedLifetime(file) {} }
      let kind = path.fileExtension?.lowercased()
      try self.init(UnsafeRawBufferPointer(file.buffer), kind: kind, for: targets, limits: limits)
      guard !all.isEmpty else { throw RenderError(.scene, "there are no rows") }
    } catch {
      throw error.located(file: path)
    }
    warnings = warnings.map { $0.inFile(path) }
  }

  /// Reads bytes. `kind` is a file extension.
  package init(
    _ bytes: UnsafeRawBufferPointer, kind: String?, for targets: ChangeTargets, limits: Limits
  ) throws(RenderError) {
    switch kind {
    case "json":
      self.init(all: try ChangeObjects.rows(in: bytes, for: targets, limits: limits).map(Row.init))
    case "jsonl", "ndjson":
      self.init(all: Self.lines(in: bytes.withoutByteOrderMark, for: targets, limits: limits))
    case "xlsx", "xls", "ods", "numbers":
      throw RenderError(.syntax, "expected .csv, .tsv, .json or .jsonl; save it as \"CSV UTF-8\"")
    default: self = try Sheet(bytes, for: targets).rows()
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
