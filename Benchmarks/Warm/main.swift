// Times renders inside one process, with no cache of decoded images.
import CSystem
import FileAccess
import Options
import SceneFormat
import ViewRaster

let arguments = CommandLine.arguments
guard arguments.count >= 4, let rounds = Int(arguments[3]), rounds > 0 else {
  throw RenderError(.option, "usage: render-bench render|layout SCENE ROUNDS [OPTIONS]")
}
var options = ExportOptions()
_ = try ExportOptions.table.read(arguments: arguments.dropFirst(4), into: &options)
system_keep_freed_memory()
let renderer = Renderer(cacheBytes: 0)
var samples: [String: [Duration]] = [:]
for _ in 0...rounds {
  let start = ContinuousClock.now
  var scene: Scene? = try Scene(contentsOfFile: arguments[2])
  let read = ContinuousClock.now
  samples[Stage.read.rawValue, default: []].append(read - start)
  if let scene, arguments[1] == "layout" {
    _ = try renderer.inspect(scene)
    samples[Stage.layout.rawValue, default: []].append(.now - read)
  } else if let scene {
    let export = try renderer.export(scene, options: options)
    for (stage, duration) in export.durations {
      samples[stage.rawValue, default: []].append(duration)
    }
  }
  scene = nil
  samples["total", default: []].append(.now - start)
}
// The first round only warms up.
let medians = samples.mapValues {
  JSONValue.number($0.dropFirst().sorted()[rounds / 2] / .milliseconds(1))
}
try Console.output(JSONValue.object(medians).bytes())
