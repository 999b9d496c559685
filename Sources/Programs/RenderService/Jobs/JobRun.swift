import Fetching
import FileAccess
import FoundationEssentials
import Glibc
import ViewRaster
import WorkerThreads

/// One replica's turn with one job: it renders, stores, uploads, ends the record and calls back.
///
/// Whatever stops it on the way, it leaves the job in the queue, and the claim lapses.
final class JobRun: Sendable {
  private struct State {
    /// The start that this run has made. It is nil for a job that had ended before.
    var attempt: Int?
    var progress = 0.0
    var worker: WorkerProcess?
    var deadline: ContinuousClock.Instant?
    /// Whether the job has been cancelled or taken over.
    var isUnwanted = false
    var isOver = false
  }

  /// What a worker has made.
  private struct Rendering {
    var reply: Reply
    var file: ScratchFolder.File?
  }

  private let claim: Claim
  private let runner: JobRunner
  private let state = Locked(State())

  private var store: any JobStore { runner.storage.store }
  private var settings: Settings { runner.context.settings }
  private var isWanted: Bool { !state.withLock { $0.isUnwanted } && !runner.isStopping }

  private static let mostCrashes = 2, mostTakeovers = 10

  init(_ claim: Claim, by runner: JobRunner) { (self.claim, self.runner) = (claim, runner) }

  /// `didRender` is called once, when the job needs no more cores.
  func perform(didRender: () -> Void) {
    var isRendering = true
    func leave() {
      if isRendering { didRender() }
      isRendering = false
    }
    defer {
      state.withLock { $0.isOver = true }
      leave()
    }
    do throws(RenderError) {
      try ThreadPool.detach { [self] in watch() }
      while let job = try start() {
        let began = Job.now
        let rendering = try render(job)
        if rendering.reply.status == 200 { leave() }
        try finish(job, with: rendering, startedAt: began)
      }
      leave()
      guard let job = try store.job(claim.id) else { return try store.settle(claim) }
      guard job.ended != nil else { return }
      // Only the result is kept.
      for name in job.fileNames where job.product == nil || name != job.resultName {
        try runner.storage.files.remove(name)
      }
      if try callBack(about: job) { try store.settle(claim) }
    } catch {
      log(["job": .string(claim.id), "status": "queued", "error": .string(error.description)])
      _ = try? change { $0.status = .queued }
      // A disk that is full stays so for a while, and the next job would fare no better.
      for _ in 0..<20 where isRendering && !runner.isStopping { usleep(50_000) }
    }
  }

  /// Gives nil if there is nothing for this replica to render.
  private func start() throws(RenderError) -> Job? {
    guard isWanted else { return nil }
    let own = state.withLock { $0.attempt }
    let job = try store.update(claim.id) { job in
      guard job.ended == nil, own == nil || own == job.attempt else { return false }
      if job.status == .running, own == nil { job.takeovers += 1 }
      (job.status, job.attempt) = (.running, job.attempt + 1)
      if job.takeovers >= Self.mostTakeovers {
        job.fail(with: Reply(.workerEnded, "\(job.takeovers) replicas died while they had the job"))
      }
      return true
    }
    if let job { state.withLock { $0.attempt = job.attempt } }
    return job?.ended == nil ? job : nil
  }

  /// Changes the record, as long as the job is running and is this run's.
  private func change(_ body: (inout Job) -> Void) throws(RenderError) -> Job? {
    let own = state.withLock { $0.attempt }
    return try store.update(claim.id) { job in
      guard job.status == .running, job.attempt == own else { return false }
      body(&job)
      return true
    }
  }

  /// Renews the claim, reports progress, and ends a worker that is late or no longer wanted.
  private func watch() {
    for round in 0... {
      usleep(100_000)
      let now = state.withLock { $0 }
      guard !now.isOver else { return }
      // A low priority alone would treble the slowest stills' time.
      now.worker?.spareCore(runner.context.pool.isInDemand)
      if !isWanted || now.deadline.map({ $0 < .now }) == true { now.worker?.kill() }
      guard round % 3 == 0, let job = try? store.job(claim.id) else { continue }
      let isTakenOver = job.attempt > state.withLock { $0.attempt ?? .max } && now.worker != nil
      if isTakenOver || job.status == .cancelled { state.withLock { $0.isUnwanted = true } }
      if round % 9 == 0, !isTakenOver { try? store.renew(claim) }
      if now.progress > job.progress {
        _ = try? change { $0.progress = max($0.progress, now.progress) }
      }
    }
  }

  private func render(_ job: Job) throws(RenderError) -> Rendering {
    guard let input = try runner.storage.files.open(job.inputName, range: nil) else {
      return Rendering(reply: Reply(.internalError, "the job's input is gone from its store"))
    }
    let deadline = ContinuousClock.now + .seconds(settings.jobs.timeout)
    let worker = try WorkerProcess(settings, isForJob: true)
    state.withLock { ($0.worker, $0.deadline) = (worker, deadline) }
    defer { state.withLock { $0.worker = nil } }

    let scratch = Locked<[ScratchFolder.File]>([])
    let makeFile: @Sendable () throws(RenderError) -> Descriptor = {
      [runner] () throws(RenderError) in
      guard scratch.withLock({ $0.count }) < 1000 else {
        throw RenderError(.limit, "the job needs more than 1,000 files")
      }
      let file = try runner.storage.scratch.newFile()
      scratch.withLock { $0.append(file) }
      return file.descriptor
    }
    let allowance = Allowance(
      bytes: settings.jobs.inputBytes, until: .now + .seconds(0.8 * settings.jobs.timeout),
      spill: makeFile, isWanted: { worker.isAlive })
    let services = WorkerProcess.Services(
      fetch: { [runner] in runner.context.pool.fetcher?.fetch($0, within: allowance) ?? [] },
      didProgress: { [self] share in state.withLock { $0.progress = max($0.progress, 0.99 * share) }
      },
      makeFile: makeFile)
    var order = job.order
    order.threads = settings.machine.cores
    let isReady = (try? worker.waitUntilReady(with: runner.context.provisions)) != nil
    let delivery = isReady ? worker.perform(order, body: .file(input), services: services) : nil
    let ending = worker.end()
    guard let reply = delivery?.reply else {
      if ContinuousClock.now > deadline {
        return Rendering(reply: .late(timeout: settings.jobs.timeout))
      }
      let memory = "its \(settings.workerShare.memoryBytes.grouped) bytes of memory"
      return Rendering(
        reply: Reply(.workerEnded, "the worker \(ending); the job may need more than \(memory)"))
    }
    return Rendering(
      reply: reply,
      file: reply.file.flatMap { made in scratch.withLock { $0.first { $0.isOpen(as: made) } } })
  }

  /// Ends the job, unless it is worth another start.
  private func finish(_ job: Job, with rendering: Rendering, startedAt began: Double)
    throws(RenderError)
  {
    var reply = rendering.reply
    let isYoung = Job.now - job.accepted < settings.jobs.keep
    if isYoung, let problem = reply.problem, problem.meansFullDisk, reply.status == 500 {
      throw RenderError(.system, problem)
    }
    if let file = rendering.file, isWanted {
      try runner.storage.files.keep(file.descriptor, at: file.path, as: job.resultName)
      let courier = Courier(sender: runner.sender) { [self] in isWanted }
      if let url = job.uploadURL,
        let failure = courier.upload(file.descriptor, as: reply.mediaType, to: url)
      {
        reply = Reply(.uploadFailed, "the file could not be uploaded: " + failure)
      }
    }
    guard isWanted else {
      _ = try change { $0.status = .queued }
      return try runner.storage.files.remove(job.resultName)
    }
    let changed = try change { job in
      job.warnings = rendering.reply.warnings
      if reply.status == 200, let file = rendering.file {
        (job.product, job.progress) = (
          Job.Product(mediaType: reply.mediaType, byteCount: file.descriptor.size), 1
        )
        return job.end(as: .succeeded)
      }
      job.crashes += reply.status == 500 ? 1 : 0
      if reply.status != 500 || job.crashes >= Self.mostCrashes { job.fail(with: reply) }
    }
    guard let changed else { return try runner.storage.files.remove(job.resultName) }
    guard let ended = changed.ended else { return }
    runner.context.metrics.add(changed.status, waited: began - job.accepted, ran: ended - began)
    let error = reply.problem.map { ["error": JSONValue.string($0)] } ?? [:]
    log(
      [
        "job": .string(job.id), "status": .string(changed.status.rawValue),
        "ms": .number((1000 * (ended - began)).rounded()),
      ].merging(error) { $1 })
  }

  /// Gives false if the call is left to the next replica.
  private func callBack(about job: Job) throws(RenderError) -> Bool {
    let courier = Courier(sender: runner.sender) { [runner] in !runner.isStopping }
    guard let url = job.callbackURL,
      let failure = try courier.callBack(about: job, to: url, signingKey: settings.signingKey)
    else { return true }
    log(["job": .string(job.id), "error": .string("the callback failed: " + failure)])
    return !runner.isStopping
  }

  private func log(_ fields: [String: JSONValue]) {
    runner.context.log.add(
      JSONValue.object(fields).adding(["time": .string(Date().forLog)]).bytes())
  }
}

extension Reply {
  /// A worker may say anything, and this goes into a header.
  fileprivate var mediaType: String {
    ImageFormat.allCases.map(\.mediaType).first { $0 == headers["Content-Type"] }
      ?? "application/octet-stream"
  }
}
