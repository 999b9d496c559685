import Batching
import FileAccess
import Options
import ViewRaster

/// `render pack SCENES OUT --for PLATFORM --name NAME --author NAME`
struct PackCommand {
  private var options = ExportOptions()
  private var grants = Grants()
  private var platform: PackPlatform?
  private var name, author: String?
  private var paths: [String] = []

  static var table: OptionTable<PackCommand> {
    let names = PackPlatform.all.map(\.name)
    let platforms = ValueForm.choice("PLATFORM", of: names) { name in
      PackPlatform.all.first { $0.name == name.foldedName }
    }
    return OptionTable([
      Option("for", platforms, names.joined(separator: ", ")) { $0.platform = $1 },
      Option("name", .text("NAME"), "What the pack is called") { $0.name = $1 },
      Option("author", .text("NAME"), "Who publishes it") { $0.author = $1 },
    ])
  }

  init(_ arguments: ArraySlice<String>) throws {
    let shared: [Option<Self>] =
      ExportOptions.table.rows(at: \.options) + Grants.commandTable.rows(at: \.grants)
    paths = try OptionTable(shared + Self.table.options).read(arguments: arguments, into: &self)
    try options.checkWithoutScene()
  }

  /// Nothing is written unless the platform would take all of it.
  func run() throws {
    guard paths.count == 2, let platform, let name, let author else {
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
    var request = Pack.Request(platform: platform, name: name, author: author, options: options)
    request.grants = grants
    let pack = try Pack(request, scenes: scenes, renderer: grants.renderer()) { warnings in
      progress.warn(warnings)
      progress.advance()
    }
    try pack.write(toFolder: paths[1])
  }
}
