import FileAccess
import Options
import ViewRaster

/// `render import FILE OUT.json` and `render import FILE --list`
struct ImportCommand {
  private var options = ExportOptions()
  private var grants = Grants()
  private var lists = false
  private var paths: [String] = []

  static var table: OptionTable<ImportCommand> {
    OptionTable(
      ExportOptions.importTable.rows(at: \.options) + [
        Option("list", .flag, "Print what --root can choose, and write nothing") { $0.lists = $1 }
      ])
  }

  init(_ arguments: ArraySlice<String>) throws {
    let rows = Self.table.options + Grants.commandTable.rows(at: \.grants)
    paths = try OptionTable(rows).read(arguments: arguments, into: &self)
    guard paths.count == (lists ? 1 : 2) else {
      throw RenderError(
        .option, "expected: render import FILE OUT.json, or: render import FILE --list")
    }
    if !lists, ["xib", "storyboard"].contains(paths[1].fileExtension?.lowercased()) {
      throw RenderError(.option, "the output is JSON, and would overwrite \(paths[1])")
    }
  }

  func run() throws {
    let file = try SceneFile(argument: paths[0], limits: grants.limits)
    guard try lists ? file.isInterface : file.isImportable() else {
      let lottie = lists ? "" : ", or a Lottie"
      throw RenderError(
        .syntax, "expected a xib or a storyboard, which is XML" + lottie, file: paths[0])
    }
    if lists {
      let rows = try file.roots().map {
        [$0.id, $0.kind, $0.identifier ?? "-", $0.className ?? "-", $0.isDefault ? "default" : ""]
      }
      return try Console.output(
        line: ([["ID", "KIND", "IDENTIFIER", "CLASS", ""]] + rows).inColumns)
    }
    let output = paths[1]
    var scene = try file.scene(for: options, resources: grants.resources, home: output.directory)
    // The paths in an imported scene start at the folder that it is written to.
    scene.source.directory = output.directory
    try grants.checkOutput(output, of: scene, options: options)
    scene.export.merge(options.importedTraits) { $1 }
    Console.warn(scene.source.warnings)
    try output == "-"
      ? Console.output(scene.editableJSON) : Output.write(scene.editableJSON, to: output)
  }
}
