import FileAccess
import Glibc
import ViewRaster

/// The files of jobs in a folder.
struct FolderFiles: JobFiles {
  let folder: String

  func keep(_ file: Descriptor, at path: String, as name: String) throws(RenderError) {
    let target = folder + "/" + name
    guard fsync(file.number) == 0 else { throw .system(errno) }
    if link(path, target) != 0 {
      // A shared folder lies on another file system.
      let copy = try Descriptor(Glibc.open(target, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600))
      for offset in stride(from: 0, to: file.size, by: 1 << 20) {
        try Output.write(file.bytes(upTo: 1 << 20, from: offset), toDescriptor: copy.number)
      }
      guard fsync(copy.number) == 0 else { throw .system(errno) }
    }
    let entries = try Descriptor(Glibc.open(folder, O_RDONLY | O_CLOEXEC))
    withExtendedLifetime(entries) { _ = fsync(entries.number) }
  }

  func open(_ name: String, range: Range<Int>?) throws(RenderError) -> Descriptor? {
    let number = Glibc.open(folder + "/" + name, O_RDONLY | O_CLOEXEC)
    return number < 0 && errno == ENOENT ? nil : try Descriptor(number, window: range)
  }

  func remove(_ name: String) throws(RenderError) {
    guard unlink(folder + "/" + name) == 0 || errno == ENOENT else { throw .system(errno) }
  }
}
