import FileAccess
import ViewRaster
import WorkerThreads

/// A folder of scenes, each drawn to a file of the same name. One that fails does not stop the rest.
package struct FolderBatch: Sendable {
  /// The scene files, each with its path from the folder and without its extension.
  package let scenes: [(stem: String, path: String)]
  private let output: String
  private let options: ExportOptions
  private let grants: Grants

  package init(_ folder: String, output: String, options: ExportOptions, grants: Grants)
    throws(RenderError)
  {
    scenes = try Folder.scenes(in: folder)
    self.output = output
    self.options = options
    self.grants = grants
  }

  /// Draws the scenes side by side, and gives the failures. `didFinish` is called for each scene,
  /// on any thread.
  package func run(
    jobs: Int, renderer: Renderer, didFinish: @Sendable (_ warnings: [Diagnostic]) -> Void
  ) throws(RenderError) -> [RenderError] {
    let workers = Workers(count: jobs, team: renderer.team)
    let files = Locked(try runFiles(workers: workers))
    let failures = try workers.map(scenes) { name, path -> RenderError? in
      var warnings: [Diagnostic] = []
      defer { didFinish(warnings) }
      do throws(RenderError) {
        let export = try renderer.export(grants.scene(at: path, for: options), options: options)
        warnings = export.warnings
        let file = "\(output)/\(name).\(export.format.fileExtension)"
        try files.withLock { files throws(RenderError) in
          try files.checkOutput(file)
          guard let other = files.claim(file, for: path) else { return }
          throw RenderError(.scene, "the file \(file) is already that of \(other)")
        }
        try Folder.write(export.bytes, to: file)
        return nil
      } catch {
        return error.located(file: path)
      }
    }
    return failures.compactMap { $0 }
  }

  /// A scene's output may be the image of a later one, so all are read before any is drawn.
  private func runFiles(workers: Workers) throws(RenderError) -> RunFiles {
    guard !Folder.names(in: output).isEmpty else { return RunFiles() }
    let named = try workers.map(scenes) { grants.inputFiles(ofSceneAt: $0.path, for: options) }
    return RunFiles(reading: named.joined() + grants.inputFiles)
  }
}
