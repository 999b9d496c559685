import Dispatch
import Fetching
import Glibc
import ViewRaster
import WorkerThreads

/// The server's hold on one child process. One thread talks to it; any may kill it.
final class WorkerProcess: Sendable {
  /// Signalled when there is work for it.
  let bell = DispatchSemaphore(value: 0)
  private let channel: Channel
  private let memoryBytes: Int
  /// Nil once it has been waited for, when the number may be another process's.
  private let id: Locked<pid_t?>

  /// A first start may have to index the machine's fonts.
  private static let startMilliseconds: Int32 = 60_000

  /// The child dies with the thread that starts it.
  init(_ settings: Settings) throws(RenderError) {
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0
    else { throw Self.failure(errno) }
    defer { close(ends[1]) }
    channel = Channel(descriptor: ends[0])
    memoryBytes = settings.workerShare.memoryBytes
    id = Locked(nil)
    let child = try Self.spawn(arguments: settings.workerArguments, input: ends[1])
    id.withLock { $0 = child }
  }

  deinit { close(channel.descriptor) }

  /// An idle worker has nothing to say.
  var isAlive: Bool { !channel.becomesReadable(withinMilliseconds: 0) }

  func waitUntilReady(with provisions: Provisions) throws(RenderError) -> Greeting {
    guard (try? provisions.send(on: channel)) != nil,
      channel.becomesReadable(withinMilliseconds: Self.startMilliseconds),
      let (greeting, _) = try? channel.receive(Greeting.self, atMost: 0)
    else { throw RenderError(.system, "cannot start a worker: it \(end())") }
    guard let failure = greeting.failure else { return greeting }
    end()
    throw RenderError(.scene, failure)
  }

  /// Nil if the worker ends first. `fetch` gives it the URLs that it asks for.
  func perform(_ order: Order, body: [UInt8], fetch: ([String]) -> [Fetcher.Outcome]) -> Delivery? {
    guard (try? channel.send(order, body: body)) != nil else { return nil }
    while let (message, bytes) = try? channel.receive(WorkerMessage.self, atMost: memoryBytes) {
      switch message {
      case .wants(let urls):
        guard urls.count <= Allowance.addressLimit, (try? send(fetch(urls))) != nil else {
          return nil
        }
      case .delivery(var delivery):
        delivery.reply.body = bytes
        return (200..<600).contains(delivery.reply.status) ? delivery : nil
      }
    }
    return nil
  }

  private func send(_ outcomes: [Fetcher.Outcome]) throws {
    for outcome in outcomes {
      let bytes = try? outcome.get().bytes
      try channel.send(Fetched(outcome), body: bytes.map { Array($0.buffer) } ?? [])
    }
  }

  func kill() { id.withLock { if let id = $0 { Glibc.kill(id, SIGKILL) } } }

  /// Kills it if need be, waits for it, and tells how it ended.
  @discardableResult
  func end() -> String {
    kill()
    var status: Int32 = 0
    if let child = id.withLock({ $0.take() }) { waitpid(child, &status, 0) }
    let signal = status & 0x7F
    return signal == 0 ? "exited with status \(status >> 8)" : "was ended by signal \(signal)"
  }

  /// The child gets no secret, and no way to write to the log.
  private static func spawn(arguments: [String], input: Int32) throws(RenderError) -> pid_t {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0)
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO)
    let argumentList = arguments.map { strdup($0) } + [nil]
    let environment = (inheritedVariables + ["SWIFT_BACKTRACE=enable=no"]).map { strdup($0) }
    defer { for text in argumentList + environment { free(text) } }
    var child: pid_t = 0
    // This path stays good when an upgrade replaces the program's file.
    let code = posix_spawn(
      &child, "/proc/self/exe", &actions, nil, argumentList, environment + [nil])
    guard code == 0 else { throw failure(code) }
    return child
  }

  private static func failure(_ code: Int32) -> RenderError {
    RenderError(.system, "cannot start a worker: \(RenderError.system(code))")
  }

  /// Those that tell libraries where their files are, and ours.
  private static var inheritedVariables: [String] {
    let prefixes = ["HOME=", "XDG_", "FONTCONFIG_", "LD_", "MALLOC_", "VIEWRASTER_"]
    let all = (0...).lazy.map { environ[$0].map { String(cString: $0) } }.prefix { $0 != nil }
    return all.compactMap { $0 }.filter { variable in prefixes.contains(where: variable.hasPrefix) }
  }
}
