import FileAccess
import Glibc
import ViewDiagnostics

/// The optional programs that video needs.
package enum Tool: String, Codable, Sendable {
  case ffmpeg, ffprobe

  /// Where it lies on the `PATH`. The error says what to install.
  package func path() throws(RenderError) -> String {
    let folders = environment("PATH") ?? "/usr/local/bin:/usr/bin"
    let paths = folders.split(separator: ":").map { "\($0)/\(rawValue)" }
    guard let path = paths.first(where: { access($0, X_OK) == 0 }) else {
      let remedy = "install it with \"apt install ffmpeg\""
      throw .machine("video needs the program \(rawValue), which is missing; \(remedy)")
    }
    return path
  }
}

/// What starts tools. A sandboxed worker has to ask its server.
package protocol Launcher: Sendable {
  /// `descriptors` become the tool's 0, 1, 2 and so on.
  func launch(_ tool: Tool, arguments: [String], descriptors: [Descriptor]) throws(RenderError)
    -> any Launched
  /// An empty file for a tool to write.
  func scratchFile() throws(RenderError) -> Descriptor
}

/// A tool that runs. It is killed when this object goes.
package protocol Launched: AnyObject, Sendable {
  /// Waits for its end, and tells how it ended; nil if that was a success.
  func wait() -> String?
}

extension Child: Launched {}

/// Starts tools as children of this process.
package struct LocalLauncher: Launcher {
  package init() {}

  package func scratchFile() throws(RenderError) -> Descriptor { try .memoryFile() }

  package func launch(_ tool: Tool, arguments: [String], descriptors: [Descriptor])
    throws(RenderError) -> any Launched
  {
    try Child(tool.path(), arguments: [tool.rawValue] + arguments, descriptors: descriptors)
  }
}
