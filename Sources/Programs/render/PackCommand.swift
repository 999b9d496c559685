import Batching
import FileAccess
import Options
import ViewRaster

/// `render pack SCENES OUT --for PLATFORM --name NAME --author NAME`
struct PackCommand {
  private var pack = PackOptions()
  private var grants = Grants()
  private var paths: [String] = []

  static var table: OptionTable<PackCommand> { OptionTable(PackOptions.table.rows(at: \.pack)) }

  init(_ arguments: ArraySlice<String>) throws {
    let shared: [Option<Self>] =
      ExportOptions.table.rows(at: \.pack.options) + Grants.commandTable.rows(at: \.grants)
    paths = try OptionTable(shared + Self.table.options).read(arguments: arguments, into: &self)
    try pack.options.checkWithoutScene()
  }

  /// Nothing is written unless the platform would take all of it.
  func run() throws {
    guard paths.count == 2, var request = pack.request else {
      throw RenderError(
        .option, "expected: render pack SCENES OUT --for PLATFORM --name NAME --author NAME")
    }
    let output = paths[1].eventualRealPath.pathSteps
    let isInside = output != paths[0].eventualRealPath.pathSteps
    // The manifest of an earlier run is no scene.
    let scenes = try Folder.scenes(in: paths[0]) {
      isInside && $0.eventualRealPath.pathSteps.starts(with: output)
        && output.starts(with: paths[0].eventualRealPath.pathSteps)
    }
    let progress = ProgressBar(total: scenes.count)
    defer { progress.erase() }
    request.grants = grants
    try Pack(
      request, scenes: scenes, renderer: grants.renderer(),
      read: { path throws(RenderError) in try grants.scene(at: path, for: pack.options) },
      didFinish: { warnings in
        progress.warn(warnings)
        progress.advance()
      }
    ).write(toFolder: paths[1])
  }
}
