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
  /// Reads a file in the format that its extension names. A byte-order mark wins over `encoding`.
  package init(file path: String, encoding: String? = nil, for template: Scene, limits: Limits)
    throws(RenderError)
  {
    let targets = try ChangeTargets(in: template, ignoresCase: true, limits: limits)
    do throws(RenderError) {
      guard let file = try OpenFile(path).read(limit: limits.sceneBytes) else {
        let limit = "the limit of \(limits.sceneBytes.grouped) bytes (--max-scene-bytes)"
        throw RenderError(.limit, "the rows are larger than \(limit)")
      }
      let stated = Self.marks.first { file.buffer.starts(with: $0.key) }?.value ?? encoding
      let text =
        try stated.map { name throws(RenderError) in
          try FileBytes(decoding: file.buffer, from: name)
        } ?? file
      defer { withExtendedLifetime((file, text)) {} }
      let kind = path.fileExtension?.lowercased()
      try self.init(UnsafeRawBufferPointer(text.buffer), kind: kind, for: targets, limits: limits)
      guard !all.isEmpty else { throw RenderError(.scene, "there are no rows") }
    } catch {
      throw error.located(file: path)
    }
    warnings = warnings.map { $0.inFile(path) }
  }

  private static let marks: KeyValuePairs<[UInt8], String> = [
    [0xFF, 0xFE]: "UTF-16", [0xFE, 0xFF]: "UTF-16", [0xEF, 0xBB, 0xBF]: "UTF-8",
  ]

  /// Reads UTF-8. `kind` is a file extension.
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
    default: self = try Sheet(bytes, hasTabs: kind == "tsv", for: targets).rows()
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
