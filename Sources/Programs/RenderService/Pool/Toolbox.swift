import FileAccess
import Subprocesses
import ViewRaster
import WorkerThreads

/// The runs of ffmpeg that the server has started for one worker. Each is sandboxed as the worker
/// is, so the worker gains nothing by the arguments that it chooses.
final class Toolbox: Sendable {
  private let settings: Settings
  private let isForJob: Bool
  private let running = Locked<(children: [Int: Child], count: Int)>(([:], 0))

  /// The decoders of two frames, those of the sounds, the encoder and a probe.
  private static let capacity = 32

  init(_ settings: Settings, isForJob: Bool) {
    (self.settings, self.isForJob) = (settings, isForJob)
  }

  func launch(_ tool: Tool, arguments: [String], descriptors: [Descriptor]) -> ToolAnswer {
    running.withLock { running in
      guard running.children.count < Self.capacity else {
        return ToolAnswer(
          failure: "the request runs more than \(Self.capacity) video tools at once")
      }
      do throws(RenderError) {
        let call = ToolCall(
          path: try tool.path(), arguments: arguments, descriptorCount: descriptors.count,
          memoryBytes: settings.workerShare.memoryBytes)
        running.count += 1
        let child = try Child(ownProgramWith: call.words, descriptors: descriptors)
        if isForJob { child.lowerPriority() }
        running.children[running.count] = child
        return ToolAnswer(number: running.count)
      } catch {
        return ToolAnswer(failure: error.description)
      }
    }
  }

  /// Killing the child ends the wait at a request's deadline.
  func end(_ number: Int, kills: Bool) -> ToolAnswer {
    guard let child = running.withLock({ $0.children[number] }) else { return ToolAnswer() }
    defer { running.withLock { $0.children[number] = nil } }
    if kills { child.kill() }
    return ToolAnswer(failure: child.wait())
  }

  var children: [Child] { running.withLock { Array($0.children.values) } }

  func endAll() { running.withLock { $0.children = [:] } }
}

extension Child {
  /// Starts this program again. The child gets no secret.
  convenience init(ownProgramWith arguments: [String], descriptors: [Descriptor])
    throws(RenderError)
  {
    // A worker gets our own variables, and those that tell libraries where their files are.
    let prefixes = ["HOME=", "XDG_", "FONTCONFIG_", "LD_", "MALLOC_", "VIEWRASTER_"]
    let inherited = Self.ownEnvironment.filter { prefixes.contains(where: $0.hasPrefix) }
    // This path stays good when an upgrade replaces the program's file.
    try self.init(
      "/proc/self/exe", arguments: arguments,
      environment: inherited + ["SWIFT_BACKTRACE=enable=no"], descriptors: descriptors)
  }
}
