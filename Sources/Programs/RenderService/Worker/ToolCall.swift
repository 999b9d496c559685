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
  /// Where the files that it is handed may lie.
  let folders: [String]

  var words: [String] {
    let numbers = [descriptorCount, memoryBytes, folders.count].map(String.init)
    return ["render-server", Self.flag] + numbers + folders + [path] + arguments
  }

  /// Takes the words after the flag. It returns only by throwing.
  package static func run(_ words: [String]) throws(RenderError) {
    let numbers = words.prefix(3).compactMap { Int($0) }
    guard numbers.count == 3, (0..<max(0, words.count - 3)).contains(numbers[2]) else {
      throw RenderError(.option, "\(flag) is for the server's own use")
    }
    let command = Array(words.dropFirst(3 + numbers[2]))
    let program = command[0].realPath ?? command[0]
    let folders = words.dropFirst(3).prefix(numbers[2]) + [program, program.directory + "/../lib"]
    Sandbox.enterAsTool(
      keepingDescriptors: numbers[0], memoryBytes: numbers[1], folders: Array(folders))
    execv(program, command.map { strdup($0) } + [nil])
    throw .system(errno)
  }
}
