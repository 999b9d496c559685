import FileAccess
import ViewRaster
import WorkerThreads

/// A line on standard error that shows how far work has come, if that is a terminal.
final class ProgressBar: Sendable {
  private let total: Int
  private let done = Locked(0)
  private let isShown = Console.isTerminal

  init(total: Int) { self.total = total }

  func advance() {
    done.withLock { done in
      done += 1
      let filled = 30 * done / total
      let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: 30 - filled)
      if isShown { Console.say("\r\(bar) \(done)/\(total)", terminator: "") }
    }
  }

  /// Prints warnings above the bar.
  func warn(_ warnings: [Diagnostic]) {
    guard !warnings.isEmpty else { return }
    done.withLock { _ in
      erase()
      Console.warn(warnings)
    }
  }

  func erase() { if isShown { Console.say("\r\u{1B}[K", terminator: "") } }
}
