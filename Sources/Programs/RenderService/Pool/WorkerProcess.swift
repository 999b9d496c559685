import Dispatch
import Fetching
import FileAccess
import Glibc
import Subprocesses
import ViewRaster

/// The server's hold on one child process. One thread talks to it; any may kill it.
final class WorkerProcess: Sendable {
  /// Signalled when there is work for it.
  let bell = DispatchSemaphore(value: 0)
  private let channel: Channel
  private let memoryBytes: Int
  private let socket: Descriptor
  private let child: Child
  private let tools: Toolbox

  /// A first start may have to index the machine's fonts.
  private static let startMilliseconds: Int32 = 60_000

  /// The child dies with the thread that starts it.
  init(_ settings: Settings) throws(RenderError) {
    var ends: [Int32] = [-1, -1]
    socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    do {
      socket = try Descriptor(ends[0])
      let input = try Descriptor(ends[1])
      // The child gets no way to write to the log.
      let nothing = try Descriptor(open("/dev/null", O_WRONLY | O_CLOEXEC))
      child = try Child(
        ownProgramWith: settings.workerArguments, descriptors: [input, nothing, nothing])
    } catch {
      throw RenderError(.system, "cannot start a worker: \(error)")
    }
    channel = Channel(descriptor: socket.number)
    memoryBytes = settings.workerShare.memoryBytes
    tools = Toolbox(settings)
  }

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

  /// Gives nil if the worker ends first. `fetch` gives it the URLs that it asks for.
  func perform(_ order: Order, body: [UInt8], fetch: ([String]) -> [Fetcher.Outcome]) -> Delivery? {
    defer { tools.endAll() }
    return try? attend(order, body: body, fetch: fetch)
  }

  private func attend(_ order: Order, body: [UInt8], fetch: ([String]) -> [Fetcher.Outcome]) throws
    -> Delivery
  {
    try channel.send(order, body: body)
    while true {
      let (message, bytes) = try channel.receive(WorkerMessage.self, atMost: memoryBytes)
      switch message {
      case .wants(let urls):
        guard urls.count <= Allowance.addressLimit else { throw Channel.Broken() }
        try send(fetch(urls))
      case .launches(let tool, let arguments):
        try channel.send(
          tools.launch(tool, arguments: arguments, descriptors: channel.receiveDescriptors()))
      case .ends(let number, let kills):
        try channel.send(tools.end(number, kills: kills))
      case .delivery(var delivery):
        guard (200..<600).contains(delivery.reply.status) else { throw Channel.Broken() }
        delivery.reply.body = bytes
        return delivery
      }
    }
  }

  private func send(_ outcomes: [Fetcher.Outcome]) throws {
    for outcome in outcomes {
      let bytes = try? outcome.get().bytes
      try channel.send(Fetched(outcome), body: bytes.map { Array($0.buffer) } ?? [])
    }
  }

  func kill() {
    child.kill()
    tools.killAll()
  }

  /// Kills it if need be, waits for it, and tells how it ended.
  @discardableResult
  func end() -> String {
    kill()
    return child.wait() ?? "exited"
  }
}
