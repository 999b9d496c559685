import Glibc
import ViewDiagnostics

/// The files that one run of a command reads and writes. It keeps an output from replacing an
/// input, or another output, by whatever name or link they are reached.
package struct RunFiles: Sendable {
  private struct FileNumber: Hashable {
    let device, inode: UInt64

    /// Gives nil unless a regular file lies there. Writing to anything else replaces nothing.
    init?(of path: String) {
      var status = stat()
      guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
      (device, inode) = (UInt64(status.st_dev), UInt64(status.st_ino))
    }
  }

  private var inputs: Set<FileNumber> = []
  /// What each output is written for, by its real path.
  private var owners: [Verbatim: String] = [:]

  package init(reading paths: [String] = []) { addInputs(paths) }

  /// Takes note of more files that the run reads.
  package mutating func addInputs(_ paths: [String]) {
    inputs.formUnion(paths.compactMap(FileNumber.init))
  }

  package func reads(_ path: String) -> Bool { FileNumber(of: path).map(inputs.contains) == true }

  /// Throws if writing a file would destroy an input.
  package func checkOutput(_ path: String) throws(RenderError) {
    guard reads(path) else { return }
    throw RenderError(.option, "the output would overwrite \(path), which this run reads")
  }

  /// Gives a path to an owner, unless an earlier one has it. That one is returned.
  package mutating func claim(_ path: String, for owner: String) -> String? {
    let real = path.eventualRealPath.verbatim
    defer { owners[real] = owners[real] ?? owner }
    return owners[real]
  }
}
