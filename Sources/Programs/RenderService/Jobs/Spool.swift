import FileAccess
import ViewRaster
import WorkerThreads

/// A job's body on its way to the disk. All that it declares or writes counts against the folder's bound.
final class Spool: @unchecked Sendable {
  let file: ScratchFolder.File
  private(set) var written = 0
  private var reserved = 0
  private let desk: JobDesk

  init(_ file: ScratchFolder.File, declaring byteCount: Int, for desk: JobDesk) throws(Refusal) {
    (self.file, self.desk) = (file, desk)
    try reserve(byteCount)
  }

  deinit { desk.spooledBytes.withLock { $0 -= reserved } }

  func append(_ bytes: UnsafeRawBufferPointer) throws(Refusal) {
    written += bytes.count
    if written > reserved { try reserve(written - reserved) }
    do {
      try Output.write(bytes, toDescriptor: file.descriptor.number)
    } catch {
      throw Refusal(reply: .storeFailure(error))
    }
  }

  private func reserve(_ count: Int) throws(Refusal) {
    reserved += count
    let spooled = desk.spooledBytes.withLock { total in
      total += count
      return total
    }
    let (known, limit) = (desk.figures, desk.settings.jobs.folderBytes)
    let full =
      known.waiting >= JobSettings.mostWaiting
      ? "\(known.waiting.grouped) jobs are waiting"
      : "jobs would hold more than the limit of \(limit.grouped) bytes"
    guard known.waiting < JobSettings.mostWaiting, known.bytes + spooled <= limit else {
      throw Refusal(reply: Reply(.busy, full, headers: ["Retry-After": "10"]))
    }
  }
}
