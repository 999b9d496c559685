import CSystem
import FileAccess
import Glibc
import Options
import RenderService
import ViewRaster

func guide() -> Guide {
  Guide(
    program: "render-server", version: Renderer.version, purpose: "Serves ViewRaster over HTTP",
    usages: [("[options]", "Listen until SIGTERM")],
    sections: [.init("Options", for: [""], Settings.table)],
    notes: [
      """
      Routes: POST /v1/render, /v1/inspect, /v1/import, /v1/jobs and /v1/templates/NAME;
      GET /v1/jobs/ID, /v1/jobs/ID/result, /v1/templates/NAME, /healthz, /metrics, /openapi.json and /; DELETE /v1/jobs/ID.
      """,
      """
      With RENDER_TOKEN or RENDER_SIGNING_KEY set, /v1/* needs that bearer token, or a link that is signed with
      that key. Beyond loopback, the server needs one of the two, or --no-auth.
      Each request is logged to standard output as a line of JSON.
      """,
    ])
}

func settings(from arguments: ArraySlice<String>) throws(RenderError) -> Settings {
  var settings = Settings()
  if let extra = try Settings.table.read(arguments: arguments, into: &settings).first {
    throw RenderError(.option, "unexpected argument \(extra.quoted)")
  }
  settings.token = secret("RENDER_TOKEN")
  settings.signingKey = secret("RENDER_SIGNING_KEY")
  return settings
}

func secret(_ variable: String) -> String? {
  environment(variable)?.trimmed
}

func serve(_ arguments: ArraySlice<String>) throws {
  if arguments.first == Worker.flag { return try Worker.run(settings(from: arguments.dropFirst())) }
  if arguments.first == ToolCall.flag { return try ToolCall.run(Array(arguments.dropFirst())) }
  if Guide.isAsked(by: arguments) { return try Console.output(line: guide().answer(to: arguments)) }
  if arguments.contains("--version") {
    return try Console.output(line: "render-server \(Renderer.version)")
  }
  let settings = try settings(from: arguments)

  // Blocked before any thread starts, so that only `sigwait` sees them. Workers inherit the mask,
  // and so finish their work when a whole group of processes is told to stop.
  var stopSignals = sigset_t()
  var received = Int32(0)
  sigaddset(&stopSignals, SIGTERM)
  sigaddset(&stopSignals, SIGINT)
  pthread_sigmask(SIG_BLOCK, &stopSignals, nil)

  system_allow_many_files()
  let server = try Server(settings)
  Console.say("render-server is listening on \(server.url)")
  sigwait(&stopSignals, &received)
  server.drain()
}

Console.prepare()
system_keep_freed_memory()
do {
  try serve(CommandLine.arguments.dropFirst())
} catch {
  Console.say("error: \(error)")
  exit(RenderError(error).kind == .option ? 2 : 1)
}
