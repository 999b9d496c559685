import Glibc
import ViewDiagnostics

/// The bytes of a file at an address that stays put, for C libraries that keep pointing into them.
package final class FileBytes: @unchecked Sendable {
  /// Valid for as long as this object lives.
  package let buffer: UnsafeBufferPointer<UInt8>
  /// The file that they are mapped from. Only the pages that are read take memory then.
  package let file: Descriptor?

  /// `fill` gives the number of bytes that it wrote.
  package init<Failure>(
    capacity: Int, fill: (UnsafeMutableBufferPointer<UInt8>) throws(Failure) -> Int
  ) throws(Failure) {
    file = nil
    let memory = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: max(1, capacity))
    do {
      buffer = UnsafeBufferPointer(start: memory.baseAddress, count: try fill(memory))
    } catch {
      memory.deallocate()
      throw error
    }
  }

  /// Copies bytes.
  package convenience init(_ bytes: some Collection<UInt8>) {
    self.init(capacity: bytes.count) { $0.initialize(fromContentsOf: bytes) }
  }

  /// The file must not shrink while it is mapped.
  package init(mapping file: Descriptor) throws(RenderError) {
    let (offset, count) = (file.window?.lowerBound ?? 0, file.size)
    let lead = offset % Self.pageBytes
    let start = mmap(nil, max(1, lead + count), PROT_READ, MAP_SHARED, file.number, offset - lead)
    guard start != MAP_FAILED else { throw .system(errno) }
    self.file = file
    buffer = UnsafeBufferPointer(
      start: start?.assumingMemoryBound(to: UInt8.self).advanced(by: lead), count: count)
  }

  deinit {
    guard file != nil else { return buffer.deallocate() }
    munmap(pages.baseAddress, pages.count)
  }

  /// A copy of a small part, or a mapping of a large one.
  package func part(_ range: Range<Int>) throws(RenderError) -> FileBytes {
    guard let file, range.count > 100_000 else { return FileBytes(buffer[range]) }
    return try FileBytes(mapping: file.part(range))
  }

  /// Gives back the memory of what has been read of a mapping.
  package func releasePages() {
    if file != nil { madvise(pages.baseAddress, pages.count, MADV_DONTNEED) }
  }

  private static let pageBytes = sysconf(Int32(_SC_PAGESIZE))

  private var pages: UnsafeMutableRawBufferPointer {
    let lead = Int(bitPattern: buffer.baseAddress) % Self.pageBytes
    let start = UnsafeMutableRawPointer(mutating: buffer.baseAddress)?.advanced(by: -lead)
    return UnsafeMutableRawBufferPointer(start: start, count: max(1, lead + buffer.count))
  }
}

package typealias NamedBytes = (name: String, bytes: FileBytes)

extension FileBytes {
  /// Reads a file of the operator's own, whatever its size.
  package convenience init(contentsOf path: String) throws(RenderError) {
    do {
      let whole = try OpenFile(path).read(limit: .max - 1) ?? FileBytes([])
      defer { withExtendedLifetime(whole) {} }
      self.init(whole.buffer)
    } catch {
      throw error.located(file: path)
    }
  }

  /// Throws if the file is what Git leaves in place of one that Git LFS has not fetched.
  package func refuseLFSPointer() throws(RenderError) {
    guard buffer.starts(with: "version https://git-lfs".utf8) else { return }
    throw RenderError(.asset, "it is a Git LFS pointer, not the file itself; run \"git lfs pull\"")
  }
}
