import CSystem
import Glibc
import ViewDiagnostics

/// Writes files whole or not at all.
package enum Output {
  /// A failure, or the death of the process, leaves an existing file as it was.
  package static func write(_ bytes: [UInt8], to path: String) throws(RenderError) {
    do {
      try replace(path.realPath ?? path, with: bytes)
    } catch {
      throw RenderError(.system, "cannot write \(path): \(error)")
    }
  }

  /// Writes all of the bytes to an open file or pipe.
  package static func write(_ values: [some BitwiseCopyable], toDescriptor descriptor: Int32)
    throws(RenderError)
  {
    try values.withUnsafeBytes { buffer in
      Result { () throws(RenderError) in try write(buffer, toDescriptor: descriptor) }
    }.get()
  }

  package static func write(_ bytes: UnsafeRawBufferPointer, toDescriptor descriptor: Int32)
    throws(RenderError)
  {
    var written = 0
    while written < bytes.count {
      let added = Glibc.write(
        descriptor, bytes.baseAddress?.advanced(by: written), bytes.count - written)
      if added < 0, errno != EINTR { throw .system(errno) }
      written += max(0, added)
    }
  }

  private static func replace(_ path: String, with bytes: [UInt8]) throws(RenderError) {
    var old = stat()
    let exists = stat(path, &old) == 0
    if exists, old.st_mode & S_IFMT != S_IFREG {
      // A device or a pipe cannot be replaced.
      let descriptor = try checked(open(path, O_WRONLY | O_CLOEXEC))
      defer { close(descriptor) }
      return try write(bytes, toDescriptor: descriptor)
    }
    if exists { try checked(access(path, W_OK)) }

    let temporary = "\(path.directory)/.render-\(String(UInt64.random(in: 0 ... .max), radix: 36))"
    let unnamed = system_open_unnamed(path.directory, 0o666)
    // Network and some container file systems have no unnamed files.
    let descriptor = try checked(
      unnamed >= 0 ? unnamed : open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666))
    defer {
      close(descriptor)
      unlink(temporary)
    }
    try write(bytes, toDescriptor: descriptor)
    if exists { fchmod(descriptor, old.st_mode & 0o777) }
    if unnamed >= 0 {
      try checked(
        linkat(AT_FDCWD, "/proc/self/fd/\(descriptor)", AT_FDCWD, temporary, AT_SYMLINK_FOLLOW))
    }
    try checked(rename(temporary, path))
  }

  @discardableResult
  private static func checked(_ result: Int32) throws(RenderError) -> Int32 {
    guard result >= 0 else { throw .system(errno) }
    return result
  }
}
