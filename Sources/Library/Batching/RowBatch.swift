import FileAccess
import ViewRaster
import WorkerThreads

/// One template, drawn once for each row. A row that fails does not stop the others.
package final class RowBatch: Sendable {
  /// What came of one row.
  package struct Outcome: Sendable {
    package let line: Int
    /// The file that was written and what a summary should say of it, or why there is none.
    package let result: Result<(path: String, topics: Set<Diagnostic.Topic>), RenderError>
  }

  private struct Order: Sendable {
    let changes: [Scene.Change]
    let path: String
    let format: ImageFormat?
  }

  private let template: Scene
  private let options: ExportOptions
  private let renderer: Renderer
  private let orders: [(line: Int, order: Result<Order, RenderError>)]
  private let idleContexts = Locked<[RenderContext]>([])

  /// Throws for what would fail every row.
  package init(
    _ template: Scene, rows: [Row], from sheet: String, output: String, options: ExportOptions,
    grants: Grants, renderer: Renderer
  ) throws(RenderError) {
    var sample = template
    let settled = try options.applied(to: &sample, limits: renderer.limits).withPreset
    let own = options.inputFiles(of: template, limits: renderer.limits)
    var files = RunFiles(reading: own + [sheet] + grants.inputFiles)
    // A row's output may be the image of a later row.
    if !Folder.names(in: output).isEmpty {
      for changes in rows.lazy.compactMap({ try? $0.changes.get() }) {
        var changed = sample
        try? changed.apply(changes, limits: renderer.limits)
        files.addInputs(changed.inputFiles)
      }
    }
    var names = OutputNames(in: output, format: settled.format ?? .png, files: files)
    orders = zip(1..., rows).map { number, row in
      let order = Result { () throws(RenderError) in
        let changes = try row.changes.get()
        let (path, format) = try names.take(row.file ?? String(number), forLine: row.line)
        return Order(changes: changes, path: path, format: format)
      }
      return (row.line, order)
    }

    // Rows are strangers' data. So the template counts as no file, and is granted its own names.
    var confined = template
    let isTrusted = confined.source.path.take() != nil
    let folders = [sheet.directory] + grants.catalogs + (template.source.sets?.folders ?? [])
    var reading = renderer
    reading.assets = BatchAssets(
      NearbyAssets(granting: folders + (isTrusted ? own.filter { !$0.isFolder } : [])),
      singles: Self.singleCells(in: rows))
    self.renderer = reading
    self.template = confined
    self.options = options
  }

  /// Draws the rows side by side. `didFinish` is called for each, on any thread.
  package func run(jobs: Int, didFinish: @Sendable (_ line: Int, _ warnings: [Diagnostic]) -> Void)
    throws(RenderError) -> [Outcome]
  {
    try Workers(count: jobs, team: renderer.team).map(orders) { line, order in
      var warnings: [Diagnostic] = []
      defer { didFinish(line, warnings) }
      let result = Result { () throws(RenderError) in
        let order = try order.get()
        let export = try self.export(order)
        warnings = export.warnings
        try Folder.write(export.bytes, to: order.path)
        return (path: order.path, topics: export.topics)
      }
      return Outcome(line: line, result: result)
    }
  }

  private func export(_ order: Order) throws(RenderError) -> Export {
    let context = idleContexts.withLock { $0.popLast() } ?? RenderContext(renderer)
    defer { idleContexts.withLock { $0.append(context) } }
    var options = options
    options.changes += order.changes
    options.format = options.format ?? order.format
    return try context.export(template, options: options)
  }

  private static func singleCells(in rows: [Row]) -> Set<Verbatim> {
    var seen: Set<Verbatim> = []
    var singles: Set<Verbatim> = []
    for change in rows.lazy.compactMap({ try? $0.changes.get() }).joined() {
      let cell = change.value.verbatim
      if seen.insert(cell).inserted { singles.insert(cell) } else { singles.remove(cell) }
    }
    return singles
  }
}
