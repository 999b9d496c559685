import FileAccess
import Glibc
import ViewRaster

/// Files that are being written, on the disk that will keep them.
struct ScratchFolder: Sendable {
  /// A file that is removed with its last use.
  final class File: Sendable {
    let path: String
    let descriptor: Descriptor

    fileprivate init(path: String) throws(RenderError) {
      descriptor = try Descriptor(open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600))
      self.path = path
      flock(descriptor.number, LOCK_SH)
    }

    deinit { unlink(path) }

    func readOnly() throws(RenderError) -> Descriptor {
      try Descriptor(open(path, O_RDONLY | O_CLOEXEC))
    }

    /// Whether a descriptor that has come back from a worker is this file's.
    func isOpen(as other: Descriptor) -> Bool {
      var (own, theirs) = (stat(), stat())
      return fstat(descriptor.number, &own) == 0 && fstat(other.number, &theirs) == 0
        && (own.st_dev, own.st_ino) == (theirs.st_dev, theirs.st_ino)
    }
  }

  let path: String

  func newFile() throws(RenderError) -> File { try File(path: path + "/" + Job.newID()) }

  /// Removes what a replica left that was killed. A living one holds a lock on each of its files.
  func removeLeftovers() {
    for name in Folder.names(in: path) {
      guard let file = try? Descriptor(open(path + "/" + name, O_RDONLY | O_CLOEXEC)) else {
        continue
      }
      withExtendedLifetime(file) {
        if flock(file.number, LOCK_EX | LOCK_NB) == 0 { unlink(path + "/" + name) }
      }
    }
  }
}
