import FileAccess
import GoldenTesting
import Options
import ViewRaster

/// `render init [APP]`
struct InitCommand {
  private var limits = Limits()
  private var folder = "."

  init(_ arguments: ArraySlice<String>) throws {
    let paths = try Limits.table.read(arguments: arguments, into: &limits)
    guard paths.count <= 1 else {
      throw RenderError(.option, "expected one folder, as in: render init MyApp")
    }
    folder = paths.first ?? folder
  }

  func run() throws {
    let project = try NewProject(inFolder: folder, limits: limits)
    try Output.write(project.bytes, to: project.path)
    let command = "render test --project \(project.path.shellWord) --record missing"
    Console.say("\(project.summary)\nWrote \(project.path). To record its goldens: \(command)")
  }
}
