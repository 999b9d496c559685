import Glibc
import ViewRaster
import WorkerThreads

/// Ends connections that drip bytes, which an idle timeout alone never catches, and lets refused
/// uploads run out.
final class Watchdog: Sendable {
  private struct State {
    /// When each watched socket runs out of time.
    var deadlines: [Int32: ContinuousClock.Instant] = [:]
    var refused: Set<Int32> = []
    var lingering: [(socket: Int32, until: ContinuousClock.Instant)] = []
  }

  private let patience: Duration
  private let state = Locked(State())

  /// A transfer earns more time as it goes, at this rate in bytes per second.
  private static let slowestRate: Double = 20_000

  /// With more sockets than this, those that are nearest to their end are ended at once, so that
  /// idle connections cannot use up all that there may be.
  private static let mostWatched = Daemon.mostConnections * 3 / 4

  init(patience: Duration) throws(RenderError) {
    self.patience = patience
    try ThreadPool.detach { [self] in run() }
  }

  /// Gives a socket a new allowance, for a request to come or for a reply of some bytes.
  func watch(_ socket: Int32, sending bytes: Int = 0) {
    state.withLock {
      $0.deadlines[socket] = .now + patience + .seconds(Double(bytes) / Self.slowestRate)
    }
  }

  /// Time cannot be saved up: a quick start does not pay for a long stall.
  func credit(_ socket: Int32, bytes: Int) {
    let earned = Duration.seconds(Double(bytes) / Self.slowestRate)
    state.withLock { state in
      state.deadlines[socket] = state.deadlines[socket].map { min($0 + earned, .now + patience) }
    }
  }

  func pause(_ socket: Int32) { state.withLock { $0.deadlines[socket] = nil } }

  /// Closing a socket with unread bytes resets it, and the client would lose the reply that says
  /// why it was refused.
  func lingerAtClose(_ socket: Int32) { state.withLock { _ = $0.refused.insert(socket) } }

  func willClose(_ socket: Int32) {
    state.withLock { state in
      state.deadlines[socket] = nil
      if state.refused.remove(socket) != nil, state.lingering.count < 64 {
        state.lingering.append((fcntl(socket, F_DUPFD_CLOEXEC, 0), .now + .seconds(5)))
      }
    }
  }

  private static func overdue(among deadlines: [Int32: ContinuousClock.Instant]) -> [Int32] {
    let now = ContinuousClock.now
    let late = deadlines.filter { $0.value < now }
    let surplus = deadlines.count - mostWatched
    guard surplus > late.count else { return Array(late.keys) }
    return deadlines.sorted { $0.value < $1.value }.prefix(surplus).map(\.key)
  }

  private func run() {
    var sink = [UInt8](repeating: 0, count: 1 << 18)
    while true {
      let lingering = state.withLock { state in
        for socket in Self.overdue(among: state.deadlines) { shutdown(socket, Int32(SHUT_RDWR)) }
        return state.lingering
      }
      var events = lingering.map { pollfd(fd: $0.socket, events: Int16(POLLIN), revents: 0) }
      poll(&events, nfds_t(events.count), 100)
      for (event, entry) in zip(events, lingering) {
        guard
          entry.until < .now
            || (event.revents != 0
              && recv(entry.socket, &sink, sink.count, Int32(MSG_DONTWAIT)) <= 0)
        else { continue }
        state.withLock { $0.lingering.removeAll { $0.socket == entry.socket } }
        close(entry.socket)
      }
    }
  }
}
