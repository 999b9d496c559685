import ViewTree
import WorkerThreads

/// How large the file of one attempt may grow, and the threads that its writer may use.
package final class SizeLimit: Sendable {
  /// The error for a file past `maxBytes`.
  package static let exceeded = RenderError(.limit, "the file is too large")

  package let workers: Workers
  let maxBytes: Int?
  private let growth = Locked((firstBytes: 0, bytes: 0, frames: 0))

  package init(maxBytes: Int?, workers: Workers) {
    self.workers = workers
    self.maxBytes = maxBytes
  }

  /// The bytes of so many frames, by those that were written. Nil if that was only the first, which
  /// is unlike the rest.
  package func projection(frames: Int) -> Double? {
    let (firstBytes, bytes, written) = growth.withLock { $0 }
    guard written > 1 else { return nil }
    return Double(firstBytes) + Double(bytes - firstBytes) * Double(frames - 1)
      / Double(written - 1)
  }

  /// Takes the size of the file with its first frames.
  func check(_ byteCount: Int, frames: Int) throws(RenderError) {
    growth.withLock { $0 = (frames == 1 ? byteCount : $0.firstBytes, byteCount, frames) }
    if byteCount > maxBytes ?? .max { throw Self.exceeded }
    // The file is held in memory, and copied once when it is whole.
    _ = try workers.budget.lease(2 * Double(byteCount))
  }
}
