import WorkerThreads

/// The steps from a scene to a file, for timing.
package enum Stage: String, CaseIterable, Codable, Sendable {
  case queue, read, layout, resolve, decode, paint, finish, encode
}

/// Adds up the time of each stage.
final class Stopwatch: Sendable {
  private let totals = Locked<[Stage: Duration]>([:])

  var durations: [Stage: Duration] { totals.withLock { $0 } }

  /// Times work, without the stages that run inside it, as painting does inside encoding.
  func time<Value>(_ stage: Stage, _ body: () throws -> Value) rethrows -> Value {
    let before = durations.values.reduce(.zero, +)
    let start = ContinuousClock.now
    defer { add(.now - start - (durations.values.reduce(.zero, +) - before), to: stage) }
    return try body()
  }

  /// Times work that several threads do side by side, each of which counts for its share.
  func time(_ stage: Stage, asOneOf threads: Int, _ body: () throws -> Void) rethrows {
    add(try ContinuousClock().measure(body) / threads, to: stage)
  }

  private func add(_ time: Duration, to stage: Stage) {
    totals.withLock { $0[stage, default: .zero] += time }
  }
}
