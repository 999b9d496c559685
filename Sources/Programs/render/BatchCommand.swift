import Batching
import FileAccess
import Options
import ViewRaster
import WorkerThreads

/// `render batch SCENES OUT` and `render batch scene.json OUT --data ROWS`
struct BatchCommand: Sendable {
  private var options = ExportOptions()
  private var grants = Grants()
  private var jobs = Workers.available
  private var data, encoding: String?
  private var input = ""
  private var output = ""

  static var table: OptionTable<BatchCommand> {
    OptionTable([
      Option("data", .text("FILE"), "Rows of changes: .csv, .tsv, .json or .jsonl") {
        $0.data = $1
      },
      Option("encoding", .text("NAME"), "The encoding of --data, such as windows-1252") {
        $0.encoding = $1
      },
      Option("jobs", .whole("N"), "How many pictures to render at once; one to a core by default") {
        $0.jobs = $1
      },
    ])
  }

  init(_ arguments: ArraySlice<String>) throws {
    let shared: [Option<Self>] =
      ExportOptions.table.rows(at: \.options) + Grants.commandTable.rows(at: \.grants)
    let paths = try OptionTable(shared + Self.table.options).read(arguments: arguments, into: &self)
    guard paths.count == 2 else {
      let usage = "render batch SCENES OUT, or: render batch scene.json OUT --data rows.csv"
      throw RenderError(.option, "expected two folders or a scene and a folder, as in: \(usage)")
    }
    guard encoding == nil || data != nil else {
      throw RenderError(.option, "--encoding needs --data")
    }
    input = paths[0]
    output = paths[1]
    try options.checkWithoutScene()
  }

  func run() throws { try data.map(renderRows) ?? renderFolder() }

  private func renderFolder() throws {
    let batch = try FolderBatch(input, output: output, options: options, grants: grants)
    let count = batch.scenes.count
    let progress = ProgressBar(total: count)
    let failures = try batch.run(jobs: jobs, renderer: renderer()) { warnings in
      progress.warn(warnings)
      progress.advance()
    }
    progress.erase()
    try RenderError.throwIfAny(failures, of: count, "scenes")
  }

  private func renderRows(in file: String) throws {
    let template = try grants.scene(argument: input, for: options)
    let sheet = try Rows(file: file, encoding: encoding, for: template, limits: grants.limits)
    if options.isStrict == true, let first = sheet.warnings.first {
      throw RenderError(.scene, first.description)
    }
    Console.warn(sheet.warnings)
    let rows = sheet.all
    let batch = try RowBatch(
      template, rows: rows, from: file, output: output, options: options, grants: grants,
      renderer: renderer())
    let report = RowReport(file: file, template: template)
    let progress = ProgressBar(total: rows.count)
    let outcomes = try batch.run(jobs: jobs) { line, warnings in
      progress.warn(report.news(among: warnings, onLine: line))
      progress.advance()
    }
    progress.erase()
    for line in report.summary(of: outcomes) { Console.say(line) }
    try RenderError.throwIfAny(report.failures(among: outcomes), of: rows.count, "rows")
  }

  private func renderer() throws -> Renderer {
    var renderer = try grants.renderer()
    renderer.team = Team(size: jobs)
    return renderer
  }
}
