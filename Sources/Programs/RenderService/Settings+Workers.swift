import ViewRaster

extension Settings {
  /// What each worker has of the whole.
  struct WorkerShare {
    let memoryBytes: Int
    let cacheBytes: Int
    let limits: Limits
  }

  /// Less memory would not hold a phone's photo.
  private static let leastWorkerBytes = 256 << 20

  /// How many renders run at once.
  var workers: Int {
    let affordable = (chosenMemoryBytes ?? machine.memory / 2) / Self.leastWorkerBytes
    return chosenWorkers ?? affordable.clamped(to: 1...machine.cores)
  }

  /// How many cores the workers share.
  var cores: Int { min(workers, machine.cores) }

  /// Short enough that the last request in it still meets the default deadline if each takes a
  /// second.
  var queueLength: Int { queue ?? 8 * workers }

  /// Half of a worker's memory is for offscreen work, and the rest for the scene, the output and
  /// the caches. So a scene meets a limit that has a name before its worker runs out.
  var workerShare: WorkerShare {
    let limits = grants.limits
    let usual = Limits().offscreenBytes
    let wanted = limits.offscreenBytes > usual ? 2 * limits.offscreenBytes : usual
    let offered =
      chosenMemoryBytes.map { $0 / workers } ?? min(wanted, machine.memory / 2 / workers)
    let memory = max(Self.leastWorkerBytes, offered)
    var lowered = limits
    lowered.offscreenBytes = min(limits.offscreenBytes, memory / 2)
    lowered.sceneBytes = min(limits.sceneBytes, memory / 16)
    lowered.urlBytes = min(limits.urlBytes, memory / 4)
    return WorkerShare(
      memoryBytes: memory, cacheBytes: min(cacheBytes / workers, memory / 4), limits: lowered)
  }

  /// All that a worker may read, beside libraries and fonts.
  var readableFolders: [String] { [assets, templates].compactMap { $0 } }

  /// The server's own arguments, with what it has worked out from the machine.
  var workerArguments: [String] {
    // The queue's address may hold a password.
    let own = CommandLine.arguments.filter { $0 != "--" }.map { word in
      word.firstRange(of: "redis://").map { word[..<$0.upperBound] + "hidden" } ?? word
    }
    return own.prefix(1) + [Worker.flag] + own.dropFirst() + [
      "--workers=\(workers)", "--max-memory-bytes=\(workerShare.memoryBytes * workers)",
    ]
  }
}
