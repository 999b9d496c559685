// Times renders inside one process, with no cache of decoded images.
import CSystem
import FileAccess
import Glibc
import Options
import SceneFormat
import ViewRaster

/// The time of each stage, and of all of them.
func time(_ file: String, onlyLayout: Bool, by renderer: Renderer, options: ExportOptions) throws
  -> [String: Duration]
{
  let start = ContinuousClock.now
  var times: [String: Duration] = [:]
  // Letting go of the scene is part of the total.
  do {
    let scene = try Scene(contentsOfFile: file)
    let read = ContinuousClock.now
    times[Stage.read.rawValue] = read - start
    if onlyLayout {
      _ = try renderer.inspect(scene)
      times[Stage.layout.rawValue] = .now - read
    } else {
      for (stage, duration) in try renderer.export(scene, options: options).durations {
        times[stage.rawValue, default: .zero] += duration
      }
    }
  }
  times["total"] = .now - start
  return times
}

func run(_ arguments: [String]) throws {
  guard arguments.count >= 4, let rounds = Int(arguments[3]), rounds > 0 else {
    throw RenderError(.option, "usage: render-bench render|layout SCENE ROUNDS [OPTIONS]")
  }
  var options = ExportOptions()
  _ = try ExportOptions.table.read(arguments: arguments.dropFirst(4), into: &options)
  let renderer = Renderer(cacheBytes: 0)
  let runs = try (0...rounds).map { _ in
    try time(arguments[2], onlyLayout: arguments[1] == "layout", by: renderer, options: options)
  }
  // The first round only warms up.
  let samples = Dictionary(grouping: runs.dropFirst().joined(), by: \.key)
  let medians = samples.mapValues {
    JSONValue.number($0.map(\.value).sorted()[rounds / 2] / .milliseconds(1))
  }
  try Console.output(JSONValue.object(medians).bytes())
}

system_keep_freed_memory()
do {
  try run(CommandLine.arguments)
} catch {
  Console.say("error: \(error)")
  exit(1)
}
