import ViewDiagnostics

/// The bytes of a file at an address that stays put, for C libraries that keep pointing into them.
package final class FileBytes: @unchecked Sendable {
  /// Valid for as long as this object lives.
  package let buffer: UnsafeBufferPointer<UInt8>

  /// `fill` gives the number of bytes that it wrote.
  package init<Failure>(
    capacity: Int, fill: (UnsafeMutableBufferPointer<UInt8>) throws(Failure) -> Int
  ) throws(Failure) {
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

  deinit { buffer.deallocate() }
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
