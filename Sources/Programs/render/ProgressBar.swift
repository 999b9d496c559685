import FileAccess
import ViewRaster
import WorkerThreads

/// A line on standard error that shows how far work has come, if that is a terminal.
final class ProgressBar: Sendable {
  private let total: Int
  private let state = Locked((done: 0, isDrawn: false))
  private let isShown = Console.isTerminal

  init(total: Int = 1) { self.total = total }

  func advance() {
    state.withLock { state in
      state.done += 1
      state.isDrawn = draw(state.done, of: total)
    }
  }

  /// Shows the progress of work that tells its own total.
  @Sendable func show(_ done: Int, of total: Int) {
    state.withLock { $0.isDrawn = draw(done, of: total) }
  }

  /// Prints warnings above the bar.
  func warn(_ warnings: [Diagnostic]) {
    guard !warnings.isEmpty else { return }
    state.withLock { state in
      erase(&state.isDrawn)
      Console.warn(warnings)
    }
  }

  func erase() { state.withLock { erase(&$0.isDrawn) } }

  private func draw(_ done: Int, of total: Int) -> Bool {
    guard isShown else { return false }
    let filled = 30 * done / total
    let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: 30 - filled)
    Console.say("\r\(bar) \(done)/\(total)\u{1B}[K", terminator: "")
    return true
  }

  private func erase(_ isDrawn: inout Bool) {
    if isDrawn { Console.say("\r\u{1B}[K", terminator: "") }
    isDrawn = false
  }
}
