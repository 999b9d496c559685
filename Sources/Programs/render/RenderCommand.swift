import CSystem
import FileAccess
import Glibc
import Options
import ViewRaster

/// `render scene.json out.png`
struct RenderCommand {
  private var options = ExportOptions()
  private var grants = Grants()
  private var input = ""
  private var output = ""

  /// A PNG under one of these names would mislead, or overwrite a scene.
  private static let otherExtensions = [
    "json", "xib", "storyboard", "heic", "heif", "avif", "tif", "tiff", "bmp", "svg", "pdf", "mov",
    "m4v", "mkv", "avi", "jxl", "ico", "svgz",
  ]

  init(_ arguments: ArraySlice<String>) throws {
    let rows: [Option<Self>] =
      ExportOptions.table.rows(at: \.options) + Grants.commandTable.rows(at: \.grants)
    let paths = try OptionTable(rows).read(arguments: arguments, into: &self)
    if let word = paths.first, word.fileExtension == nil, word.realPath == nil, word.count > 2,
      let command = word.nearest(in: Help.commands)
    {
      throw RenderError(.option, "unknown command \(word.quoted); did you mean \(command.quoted)?")
    }
    guard paths.count == 2 else {
      throw RenderError(.option, "expected a scene and an output, as in: render scene.json out.png")
    }
    input = paths[0]
    output = paths[1]
    if options.format == nil, let name = output.fileExtension?.lowercased() {
      guard !Self.otherExtensions.contains(name) else {
        throw RenderError(
          .option,
          "cannot write \(name.quoted) files; the formats are "
            + ImageFormat.allCases.map(\.rawValue).joined(separator: ", "))
      }
      options.format = ImageFormat(name: name)
    }
    try options.checkWithoutScene()
  }

  func run() throws {
    system_share_heaps()
    let scene = try grants.scene(argument: input, for: options)
    try grants.checkOutput(output, of: scene, options: options)
    var renderer = try grants.renderer(cacheBytes: 0)
    let progress = ProgressBar()
    defer { progress.erase() }
    renderer.didDraw = progress.show
    let export = try renderer.export(scene, options: options)
    progress.erase()
    Console.warn(export.warnings)
    try output == "-" ? Console.output(export.bytes) : export.write(toFile: output)
    // Freeing a large tree view by view takes longer than the kernel does.
    withExtendedLifetime(scene) { exit(0) }
  }
}

extension Grants {
  /// Throws if writing a file would destroy one that a scene is made from.
  func checkOutput(_ path: String, of scene: Scene, options: ExportOptions) throws {
    guard path != "-", path.realPath != nil else { return }
    let own = options.inputFiles(of: scene, limits: limits)
    // A scene without a file may have come from one by redirection.
    let redirected = scene.source.path == nil ? ["/dev/stdin"] : []
    try RunFiles(reading: own + inputFiles + redirected).checkOutput(path)
  }

  /// Reads a path, or standard input for "-".
  func scene(argument: String, for options: ExportOptions) throws -> Scene {
    try SceneFile(argument: argument, limits: limits).scene(for: options, resources: resources)
  }
}

extension SceneFile {
  init(argument: String, limits: Limits) throws {
    if argument == "-" {
      try self.init(OpenFile(descriptor: dup(STDIN_FILENO)), name: "<stdin>", limits: limits)
    } else {
      try self.init(path: argument, limits: limits)
    }
  }
}
