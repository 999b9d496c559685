import FileAccess
import Options
import ViewRaster

/// `render inspect scene.json`
struct InspectCommand {
  private var query = InspectQuery()
  private var grants = Grants()
  private var printsJSON = false
  private var input = ""

  static var table: OptionTable<InspectCommand> {
    OptionTable(
      [Option("json", .flag, "Print JSON in place of a tree") { $0.printsJSON = $1 }]
        + InspectQuery.table.rows(at: \.query))
  }

  init(_ arguments: ArraySlice<String>) throws {
    let paths = try OptionTable(Self.table.options + Grants.commandTable.rows(at: \.grants)).read(
      arguments: arguments, into: &self)
    guard paths.count == 1 else {
      throw RenderError(.option, "expected one scene, as in: render inspect scene.json")
    }
    try query.check()
    input = paths[0]
  }

  func run() throws {
    let scene = try grants.scene(argument: input, for: query.options)
    let inspection = try grants.renderer(cacheBytes: 0).inspect(scene, options: query.options)
    Console.warn(inspection.warnings)
    do throws(RenderError) {
      try printsJSON
        ? Console.output(query.json(inspection).bytes())
        : Console.output(line: query.text(inspection))
    } catch {
      throw error.located(file: scene.source.name)
    }
  }
}
