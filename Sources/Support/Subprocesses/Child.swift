import CSystem
import FileAccess
import Glibc
import ViewDiagnostics
import WorkerThreads

/// A process that this one has started. Any thread may kill it, and it outlives neither this object
/// nor this process.
package final class Child: Sendable {
  /// `id` is nil once it has been waited for, when the number may be another process's.
  private let id: Locked<pid_t?>
  /// The writing end of a pipe whose closing kills it.
  private let lifeline: Descriptor

  /// Starts a program, with no shell. `descriptors` become its 0, 1, 2 and so on.
  package init(
    _ path: String, arguments: [String], environment: [String] = Child.ownEnvironment,
    descriptors given: [Descriptor]
  ) throws(RenderError) {
    let pipe = try Descriptor.pipe()
    let descriptors = given + [pipe.reading]
    lifeline = pipe.writing
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    // Copies with high numbers, so that no place is filled before its own file has left it.
    let copies = try descriptors.map { original throws(RenderError) in
      try Descriptor(fcntl(original.number, F_DUPFD_CLOEXEC, Int32(descriptors.count)))
    }
    for (place, copy) in copies.enumerated() {
      posix_spawn_file_actions_adddup2(&actions, copy.number, Int32(place))
    }
    let words = arguments.map { strdup($0) }
    let variables = environment.map { strdup($0) }
    defer { withExtendedLifetime(copies) { for text in words + variables { free(text) } } }
    var child: pid_t = 0
    let code = posix_spawn(&child, path, &actions, nil, words + [nil], variables + [nil])
    guard code == 0 else { throw .system(code) }
    id = Locked(child)
    system_kill_at_hangup(pipe.reading.number, child)
  }

  deinit {
    kill()
    wait()
  }

  /// The variables of this process, each as `NAME=VALUE`.
  package static var ownEnvironment: [String] {
    let all = (0...).lazy.map { environ[$0].map { String(cString: $0) } }.prefix { $0 != nil }
    return all.compactMap { $0 }
  }

  /// Keeps it off one of this process's cores, or lets it back on.
  package func spareCore(_ spares: Bool) {
    id.withLock { id in
      for thread in id.map({ Folder.names(in: "/proc/\($0)/task") })?.compactMap(pid_t.init) ?? [] {
        system_spare_core(thread, spares)
      }
    }
  }

  /// On a busy core, it then gets about a fifteenth of what another process does.
  package func lowerPriority() { id.withLock { if let id = $0 { system_lower_priority(id) } } }

  package func kill() { id.withLock { if let id = $0 { Glibc.kill(id, SIGKILL) } } }

  /// Waits for its end, and tells how it ended; nil if that was a success.
  @discardableResult
  package func wait() -> String? {
    var status: Int32 = 0
    // The child is not reaped yet, so that `kill` can end this wait and never meets another's
    // number.
    if let child = id.withLock({ $0 }) {
      var info = siginfo_t()
      while waitid(P_PID, id_t(child), &info, WEXITED | WNOWAIT) < 0, errno == EINTR {}
    }
    id.withLock { if let child = $0.take() { waitpid(child, &status, 0) } }
    let signal = status & 0x7F
    guard status != 0 else { return nil }
    return signal == 0 ? "exited with status \(status >> 8)" : "was ended by signal \(signal)"
  }
}
