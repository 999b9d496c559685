import CSystem
import Glibc
import ViewDiagnostics

/// An open file or pipe that may be shared, also with another program. It closes with its last use.
package final class Descriptor: Sendable {
  package let number: Int32
  /// The part of the file that it stands for, if that is not all of it.
  package let window: Range<Int>?

  /// Takes over what a system call gave, or throws its error.
  package convenience init(_ number: Int32) throws(RenderError) {
    try self.init(number, window: nil)
  }

  package init(_ number: Int32, window: Range<Int>?) throws(RenderError) {
    self.window = window
    guard number >= 0 else { throw .system(errno) }
    self.number = number
  }

  deinit { close(number) }

  /// A file that lives in memory and has no name.
  package static func memoryFile(holding bytes: FileBytes? = nil) throws(RenderError) -> Descriptor
  {
    let file = try Descriptor(system_open_memory())
    defer { withExtendedLifetime(bytes) {} }
    if let bytes {
      try Output.write(UnsafeRawBufferPointer(bytes.buffer), toDescriptor: file.number)
    }
    return file
  }

  package typealias Ends = (reading: Descriptor, writing: Descriptor)

  package static func pipe() throws(RenderError) -> Ends { try ends(from: system_open_pipe) }

  /// A way for much data. The kernel moves it in half of the time that it takes for a pipe.
  package static func stream() throws(RenderError) -> Ends { try ends(from: system_open_stream) }

  private static func ends(from open: (UnsafeMutablePointer<Int32>?) -> Void) throws(RenderError)
    -> Ends
  {
    var ends: [Int32] = [-1, -1]
    open(&ends)
    return (try Descriptor(ends[0]), try Descriptor(ends[1]))
  }

  /// A part of a file, as if it were the whole.
  package func part(_ range: Range<Int>) throws(RenderError) -> Descriptor {
    try Descriptor(fcntl(number, F_DUPFD_CLOEXEC, 0), window: range)
  }

  /// The size of a file, in bytes.
  package var size: Int {
    if let window { return window.count }
    var status = stat()
    return fstat(number, &status) == 0 ? status.st_size : 0
  }

  /// A part of a file, whatever its position.
  package func bytes(upTo limit: Int = .max, from offset: Int = 0) -> [UInt8] {
    let (wanted, start) = (max(0, min(limit, size - offset)), offset + (window?.lowerBound ?? 0))
    return Array(unsafeUninitializedCapacity: wanted) { buffer, count in
      while count < wanted {
        let added = pread(
          number, buffer.baseAddress?.advanced(by: count), wanted - count, start + count)
        guard added > 0 else { break }
        count += added
      }
    }
  }
}
