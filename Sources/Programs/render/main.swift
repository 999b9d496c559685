import CSystem
import FileAccess
import Glibc
import Options
import SceneFormat
import ViewRaster

Console.prepare()
system_allow_many_files()
system_keep_freed_memory()
system_prefer_huge_heap()
let arguments = CommandLine.arguments.dropFirst()
do {
  let flags = arguments.prefix { $0 != "--" }
  if flags.first == "help" {
    try Console.output(line: Help.guide.help)
  } else if Guide.isAsked(by: flags) {
    try Console.output(line: Help.guide.answer(to: flags))
  } else if flags.contains("--version") {
    try Console.output(line: Help.versions)
  } else {
    switch arguments.first {
    case "inspect": try InspectCommand(arguments.dropFirst()).run()
    case "import": try ImportCommand(arguments.dropFirst()).run()
    case "batch": try BatchCommand(arguments.dropFirst()).run()
    case "pack": try PackCommand(arguments.dropFirst()).run()
    case "compare": try CompareCommand(arguments.dropFirst()).run()
    case "init": try InitCommand(arguments.dropFirst()).run()
    case "test": try TestCommand(arguments.dropFirst()).run()
    case let name? where ["presets", "schema"].contains(name) && arguments.count > 1:
      throw RenderError(.option, "\(name) takes no arguments")
    case "presets": try Console.output(line: Help.presets)
    case "schema": try Console.output(SceneSchema.document.bytes(pretty: true))
    default: try RenderCommand(arguments).run()
    }
  }
} catch let error as RenderError where error.kind == .option {
  Console.say("error: \(error)\nRun \"render --help\" for usage.")
  exit(2)
} catch {
  Console.say("error: \(error)")
  exit(1)
}
