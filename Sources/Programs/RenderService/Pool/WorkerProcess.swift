import Codecs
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
  init(_ settings: Settings, isForJob: Bool = false) throws(RenderError) {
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
    tools = Toolbox(settings, isForJob: isForJob)
    if isForJob { child.lowerPriority() }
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

  /// What the server does for a worker while it has an order.
  struct Services {
    let fetch: ([String]) -> [Fetcher.Outcome]
    let didProgress: (Double) -> Void
    /// Only a job gets files.
    var makeFile: (() throws(RenderError) -> Descriptor)?
  }

  /// Gives nil if the worker ends first.
  func perform(_ order: Order, body: Encoded, services: Services) -> Delivery? {
    defer { tools.endAll() }
    return try? attend(order, body: body, services: services)
  }

  private func attend(_ order: Order, body: Encoded, services: Services) throws -> Delivery {
    try channel.send(order, carrying: body)
    while true {
      let (message, bytes) = try channel.receive(WorkerMessage.self, atMost: memoryBytes)
      switch message {
      case .wants(let urls):
        guard urls.count <= Allowance.addressLimit else { throw Channel.Broken() }
        try send(services.fetch(urls))
      case .progress(let share): services.didProgress(share.clamped(to: 0...1))
      case .wantsFile:
        guard let makeFile = services.makeFile else { throw Channel.Broken() }
        switch Result(catching: makeFile) {
        case .success(let file): try channel.send(ToolAnswer(), carrying: .file(file))
        case .failure(let error): try channel.send(ToolAnswer(failure: error.description))
        }
      case .launches(let tool, let arguments):
        try channel.send(
          tools.launch(tool, arguments: arguments, descriptors: channel.receiveDescriptors()))
      case .ends(let number, let kills):
        try channel.send(tools.end(number, kills: kills))
      case .delivery(var delivery):
        guard (200..<600).contains(delivery.reply.status) else { throw Channel.Broken() }
        delivery.reply.body = bytes
        if order.isJob, delivery.reply.status == 200 {
          delivery.reply.file = try channel.receiveDescriptors()[0]
        }
        return delivery
      }
    }
  }

  private func send(_ outcomes: [Fetcher.Outcome]) throws {
    for outcome in outcomes {
      let bytes = try? outcome.get().bytes
      let body = bytes?.file.map(Encoded.file) ?? .bytes(bytes.map { Array($0.buffer) } ?? [])
      try channel.send(Fetched(outcome), carrying: body)
    }
  }

  func kill() {
    for process in [child] + tools.children { process.kill() }
  }

  func spareCore(_ spares: Bool) {
    for process in [child] + tools.children { process.spareCore(spares) }
  }

  /// Kills it if need be, waits for it, and tells how it ended.
  @discardableResult
  func end() -> String {
    kill()
    return child.wait() ?? "exited"
  }
}
