import FileAccess
import Glibc
import ViewRaster

/// How the server starts ffmpeg: as a copy of itself, which enters a sandbox and then becomes the
/// tool.
package struct ToolCall {
  /// What the server puts before the other words.
  package static let flag = "--tool"

  let path: String
  let arguments: [String]
  let descriptorCount, memoryBytes: Int
  var words: [String] {
    ["render-server", Self.flag, String(descriptorCount), String(memoryBytes), path] + arguments
  }

  /// Takes the words after the flag. It returns only by throwing.
  package static func run(_ words: [String]) throws(RenderError) {
    let numbers = words.prefix(2).compactMap { Int($0) }
    guard numbers.count == 2, words.count > 2 else {
      throw RenderError(.option, "\(flag) is for the server's own use")
    }
    let command = Array(words.dropFirst(2))
    let program = command[0].realPath ?? command[0]
    let folders = [program, program.directory + "/../lib"]
    Sandbox.enterAsTool(
      keepingDescriptors: numbers[0], memoryBytes: numbers[1], folders: folders)
    execv(program, command.map { strdup($0) } + [nil])
    throw .system(errno)
  }
}
