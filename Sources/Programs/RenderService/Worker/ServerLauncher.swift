import FileAccess
import Subprocesses
import ViewRaster

/// ffmpeg as a worker gets it. It can start no program, so it hands its open files to the server.
struct ServerLauncher: Launcher {
  let channel: Channel
  /// A job's files lie on the disk.
  var isForJob = false

  func scratchFile() throws(RenderError) -> Descriptor {
    guard isForJob else { return try .memoryFile() }
    do {
      return try channel.turn.withLock {
        try channel.send(WorkerMessage.wantsFile)
        if let failure = try channel.receive(ToolAnswer.self, atMost: 0).0.failure {
          throw RenderError.machine(failure)
        }
        return try channel.receiveDescriptors()[0]
      }
    } catch {
      throw RenderError(error)
    }
  }

  func launch(_ tool: Tool, arguments: [String], descriptors: [Descriptor]) throws(RenderError)
    -> any Launched
  {
    let answer = channel.ask(.launches(tool, arguments: arguments), passing: descriptors)
    guard let number = answer?.number else {
      throw .machine(answer?.failure ?? "the server has gone")
    }
    return ServerChild(channel: channel, number: number)
  }
}

private final class ServerChild: Launched {
  private let channel: Channel
  private let number: Int

  init(channel: Channel, number: Int) {
    self.channel = channel
    self.number = number
  }

  deinit { _ = channel.ask(.ends(number, kills: true)) }

  func wait() -> String? { channel.ask(.ends(number, kills: false))?.failure }
}

extension Channel {
  fileprivate func ask(_ message: WorkerMessage, passing descriptors: [Descriptor] = [])
    -> ToolAnswer?
  {
    try? turn.withLock {
      try send(message)
      if !descriptors.isEmpty { try send(descriptors) }
      return try receive(ToolAnswer.self, atMost: 0).0
    }
  }
}
