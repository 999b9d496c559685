import ViewRaster

/// The data for one picture.
package struct Row: Sendable {
  package let line: Int
  /// The row's changes, or why it cannot be read.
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
}
