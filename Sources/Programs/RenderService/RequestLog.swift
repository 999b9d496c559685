import Dispatch
import FileAccess
import Glibc
import ViewRaster
import WorkerThreads

/// Writes lines to standard output on a thread of its own, so that a reader who stalls holds up no
/// request.
final class RequestLog: Sendable {
  private struct State {
    var pending: [UInt8] = []
    /// The bytes that wait, with those that are being written.
    var unwrittenBytes = 0
    var droppedLines = 0
  }

  private let state = Locked(State())
  private let bell = DispatchSemaphore(value: 0)

  /// Past this backlog, lines are dropped and counted.
  private static let mostUnwrittenBytes = 4_000_000

  init() throws(RenderError) {
    try ThreadPool.detach { [self] in
      while true { writePending() }
    }
  }

  var droppedLines: Int { state.withLock { $0.droppedLines } }

  var isWritten: Bool { state.withLock { $0.unwrittenBytes == 0 } }

  func add(_ line: [UInt8]) {
    state.withLock { state in
      guard state.unwrittenBytes < Self.mostUnwrittenBytes else {
        state.droppedLines += 1
        return
      }
      if state.pending.isEmpty { bell.signal() }
      state.pending += line
      state.unwrittenBytes += line.count
    }
  }

  private func writePending() {
    bell.wait()
    var lines: [UInt8] = []
    state.withLock { swap(&lines, &$0.pending) }
    try? Console.output(lines)
    state.withLock { $0.unwrittenBytes -= lines.count }
  }
}
