import Glibc
import ViewDiagnostics

/// A file that is open for reading.
package struct OpenFile: ~Copyable {
  /// Differs whenever the content may.
  package struct Identity: Hashable, Sendable {
    let device, inode: UInt64
    let size, seconds, nanoseconds: Int
  }

  private let descriptor: Int32
  private var status = stat()

  /// Errors hold only the cause, since the caller knows which name may be shown.
  package init(_ path: String, flags: Int32 = 0) throws(RenderError) {
    guard !path.utf8.contains(0) else { throw .system(ENOENT) }
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | flags)
    guard descriptor >= 0 else { throw .system(errno) }
    self.init(descriptor: descriptor)
  }

  /// Takes over a descriptor, and closes it in the end.
  package init(descriptor: Int32) {
    self.descriptor = descriptor
    fstat(descriptor, &status)
  }

  deinit { close(descriptor) }

  /// `isRegular` is false for a folder, a pipe or a device.
  package var isRegular: Bool { status.st_mode & S_IFMT == S_IFREG }

  /// Whether reading it may wait for a writer.
  package var isPipe: Bool { status.st_mode & S_IFMT == S_IFIFO }

  package var identity: Identity {
    Identity(
      device: UInt64(status.st_dev), inode: UInt64(status.st_ino), size: status.st_size,
      seconds: status.st_ctim.tv_sec, nanoseconds: status.st_ctim.tv_nsec)
  }

  /// The same file, to keep open or to hand to another program.
  package func shared() throws(RenderError) -> Descriptor {
    try Descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, 0))
  }

  /// Gives nil if the file has more than `limit` bytes.
  package func read(limit: Int) throws(RenderError) -> FileBytes? {
    if status.st_size > limit { return nil }
    var bytes = FileBytes([])
    // A pipe does not tell its size, so the buffer grows until one has room to spare.
    var capacity = isRegular ? status.st_size + 1 : 1 << 16
    while true {
      bytes = try FileBytes(capacity: capacity) { buffer throws(RenderError) in
        try fill(buffer, from: buffer.initialize(fromContentsOf: bytes.buffer))
      }
      if bytes.buffer.count > limit { return nil }
      if bytes.buffer.count < capacity { return bytes }
      capacity = min(4 * capacity - 1, limit) + 1
    }
  }

  private func fill(_ buffer: UnsafeMutableBufferPointer<UInt8>, from start: Int)
    throws(RenderError) -> Int
  {
    var count = start
    while count < buffer.count {
      let added = Glibc.read(
        descriptor, buffer.baseAddress?.advanced(by: count), buffer.count - count)
      if added == 0 { break }
      if added < 0, errno != EINTR { throw .system(errno) }
      count += max(0, added)
    }
    return count
  }
}

extension RenderError {
  /// The error for a value of `errno`.
  package static func system(_ code: Int32) -> RenderError {
    RenderError(.system, String(cString: strerror(code)))
  }
}
