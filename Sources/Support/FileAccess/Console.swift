import Glibc
import ViewDiagnostics

/// Standard output and standard error.
package enum Console {
  /// Makes a closed pipe or a file size limit an error that can be reported, in place of a signal.
  package static func prepare() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
  }

  /// Writes bytes to standard output.
  package static func output(_ bytes: [UInt8]) throws(RenderError) {
    do {
      try Output.write(bytes, toDescriptor: STDOUT_FILENO)
    } catch {
      throw RenderError(.system, "cannot write to standard output: \(error)")
    }
  }

  package static func output(line: String) throws(RenderError) {
    try output(Array((line + "\n").utf8))
  }

  /// There is nowhere to report a failure of standard error.
  package static func say(_ text: String, terminator: String = "\n") {
    try? Output.write(Array((text + terminator).utf8), toDescriptor: STDERR_FILENO)
  }

  /// Writes warnings to standard error.
  package static func warn(_ warnings: [Diagnostic]) {
    if !warnings.isEmpty { say(warnings.map(\.line).joined(separator: "\n")) }
  }

  /// Whether a person is likely to be reading standard error.
  package static var isTerminal: Bool { isatty(STDERR_FILENO) == 1 }
}
