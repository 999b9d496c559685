import ViewRaster

/// The data for one picture.
package struct Row: Sendable {
  package let line: Int
  /// The row's changes, or why it cannot be read.
  package let changes: Result<[Scene.Change], RenderError>
  /// What its `file` cell says.
  package let file: String?

  init(line: Int, cells: Result<[Scene.Change], RenderError>) {
    self.line = line
    changes = cells.map { $0.filter { !Self.isFileColumn($0.key) } }
    file =
      (try? cells.get())?.last { Self.isFileColumn($0.key) && !$0.value.isEmpty }?.value.trimmed
  }

  static func isFileColumn(_ name: String) -> Bool { name.foldedName == "file" }
}
