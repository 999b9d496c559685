import FileAccess
import Options
import ViewRaster
import WorkerThreads

/// `render batch SCENES OUT`
struct BatchCommand: Sendable {
  private var options = ExportOptions()
  private var limits = Limits()
  private var jobs = Workers.available
  private var scenes = ""
  private var output = ""

  static var jobsOption: Option<BatchCommand> {
    Option("jobs", .whole("N"), "How many scenes to render at once; one to a core by default") {
      $0.jobs = $1
    }
  }

  init(_ arguments: ArraySlice<String>) throws {
    let shared: [Option<Self>] =
      ExportOptions.table.rows(at: \.options) + Limits.table.rows(at: \.limits)
    let paths = try OptionTable(shared + [Self.jobsOption]).read(arguments: arguments, into: &self)
    guard paths.count == 2 else {
      throw RenderError(.option, "expected two folders, as in: render batch SCENES OUT")
    }
    scenes = paths[0]
    output = paths[1]
    _ = try options.settled()
  }

  func run() throws {
    let files = try Folder.scenes(in: scenes)
    let renderer = Renderer(limits: limits, threads: files.count < jobs ? nil : 1)
    let progress = ProgressBar(total: files.count)
    let failures = try Workers(count: jobs).map(files) { name, path -> RenderError? in
      defer { progress.advance() }
      do throws(RenderError) {
        let export = try renderer.export(
          Scene(contentsOfFile: path, limits: limits), options: options)
        progress.warn(export.warnings)
        try Folder.write(export.bytes, to: "\(output)/\(name).\(export.format.fileExtension)")
        return nil
      } catch {
        return error.located(file: path)
      }
    }.compactMap { $0 }
    progress.erase()
    guard !failures.isEmpty else { return }
    throw RenderError(
      .scene,
      (["\(failures.count) of \(files.count) scenes failed:"] + failures.map { "  \($0)" }).joined(
        separator: "\n"))
  }
}
