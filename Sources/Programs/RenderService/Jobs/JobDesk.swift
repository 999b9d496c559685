import Fetching
import FileAccess
import Options
import ViewRaster
import WorkerThreads

/// A reply in place of what was asked for.
struct Refusal: Error {
  let reply: Reply
}

/// Answers the routes under `/v1/jobs`. Any replica answers for any job.
final class JobDesk: Sendable {
  static let route = "/v1/jobs"
  static let jobRoute = route + "/{id}"
  static let resultRoute = jobRoute + "/result"

  let spooledBytes = Locked(0)
  let settings: Settings
  private let sender: Sender
  /// A failure if the default folder cannot be used. Stills are served all the same.
  private let runner: Result<JobRunner, RenderError>
  private let openRequests = Locked(0)

  private static let mostOpenRequests = 256

  init(_ context: JobRunner.Context) throws(RenderError) {
    settings = context.settings
    sender = try Sender(allowing: settings.jobs.sendPrefixes, by: "allow-send")
    runner = Result { [sender] () throws(RenderError) in
      try JobRunner(context, storage: Storage(context.settings), sender: sender)
    }
    guard case .failure(let error) = runner else { return }
    guard settings.jobs.queue == nil, error.kind != .option else { throw error }
    Console.say("warning: jobs are refused: \(error)")
  }

  var figures: JobFigures { (try? runner.get().figures) ?? JobFigures(isReachable: false) }

  func stop() { try? runner.get().stop() }

  /// Refuses all that the head can tell, before the body is read.
  func spool(for head: RequestHead, declaring byteCount: Int) throws(Refusal) -> Spool {
    let file: ScratchFolder.File
    do {
      var options = ExportOptions()
      let isTemplate = head.query.contains { $0.name == "template" }
      let query = head.query.filter {
        $0.name != "template" && !(isTemplate && $0.name.contains("."))
      }
      try ExportOptions.table.read(query: query.map { ($0.name, $0.value) }, into: &options)
      _ = try destination("X-Render-Upload", of: head)
      _ = try destination("X-Render-Callback", of: head)
      file = try runner.get().storage.scratch.newFile()
    } catch {
      throw Refusal(reply: error.kind == .option ? Reply(error) : .storeFailure(error))
    }
    return try Spool(file, declaring: byteCount, for: self)
  }

  /// Answers on another thread. Gives false if too many wait already, and only else runs `prepare`.
  func answer(
    _ head: RequestHead, spool: Spool?, prepare: () -> Void,
    finish: @escaping @Sendable (Reply?) -> Void
  ) -> Bool {
    guard openRequests.withLock({ $0 }) < Self.mostOpenRequests else { return false }
    openRequests.withLock { $0 += 1 }
    prepare()
    let body = Locked(spool)
    let work: @Sendable () -> Void = { [self] in
      let answer = Result { () throws(RenderError) in
        try reply(to: head, spool: body.withLock { $0.take() })
      }
      openRequests.withLock { $0 -= 1 }
      switch answer {
      case .success(let reply): finish(reply)
      case .failure(let error): finish(.storeFailure(error))
      }
    }
    if (try? ThreadPool.detach(work)) == nil { work() }
    return true
  }

  private func destination(_ header: String, of head: RequestHead) throws(RenderError) -> String? {
    do {
      return try head.headers[header.lowercased()].map(sender.checked)
    } catch {
      throw RenderError(.option, "\(header): \(error)")
    }
  }

  private func reply(to head: RequestHead, spool: Spool?) throws(RenderError) -> Reply {
    let storage = try runner.get().storage
    if let spool { return try accept(head, body: spool) }
    guard let path = head.path.jobPath, path.id.utf8.count == 32, path.id.allSatisfy(\.isHexDigit),
      let job = try storage.store.job(path.id)
    else {
      return Reply(.noSuchJob, "there is no such job; one that has ended is kept for --job-keep")
    }
    if path.isResult { return try result(of: job, for: head) }
    return Reply(head.method == "DELETE" ? try cancel(job) : job)
  }

  private func accept(_ head: RequestHead, body: Spool) throws(RenderError) -> Reply {
    let runner = try runner.get()
    let template = head.query.last { $0.name == "template" }?.value
    var order = Order(head, path: template.map { Routes.templatePrefix + $0 } ?? "/v1/render")
    order.isJob = true
    let new = Job(
      id: Job.newID(), order: order, uploadURL: try destination("X-Render-Upload", of: head),
      callbackURL: try destination("X-Render-Callback", of: head), inputBytes: body.written,
      accepted: Job.now)
    try runner.storage.files.keep(body.file.descriptor, at: body.file.path, as: new.inputName)
    let job: Job
    do {
      job = try runner.storage.store.add(
        new, key: head.headers["idempotency-key"].map { Array($0.utf8).sha256 })
    } catch {
      // A store that went silent may have the job, which then needs its input.
      if runner.storage.store is SQLiteStore { try? runner.storage.files.remove(new.inputName) }
      throw error
    }
    if job.id != new.id { try? runner.storage.files.remove(new.inputName) }
    withExtendedLifetime(body) { runner.didChangeQueue() }
    var reply = Reply(job)
    (reply.status, reply.headers["Location"]) = (202, Self.route + "/" + job.id)
    return reply
  }

  /// A job that has ended keeps its status.
  private func cancel(_ job: Job) throws(RenderError) -> Job {
    let runner = try runner.get()
    // On a full disk, the record can change only once there is room.
    if job.ended != nil { try runner.storage.removeFiles(of: job) }
    let changed = try runner.storage.store.update(job.id) { job in
      if job.ended == nil { job.end(as: .cancelled) }
      job.product = nil
      return true
    }
    try runner.storage.removeFiles(of: changed ?? job)
    runner.didChangeQueue()
    return changed ?? job
  }

  private func result(of job: Job, for head: RequestHead) throws(RenderError) -> Reply {
    let state =
      job.status == .succeeded ? "its file has been removed" : "its status is \(job.status)"
    let none = Reply(.noResult, "the job has no result: " + state)
    guard let product = job.product else { return none }
    var reply = Reply([], type: product.mediaType)
    reply.headers["ETag"] = "\"\(job.resultName)\""
    reply.headers["Cache-Control"] = "private"
    let range = head.byteRange(ofFileSized: product.byteCount, tagged: reply.headers["ETag"])
    reply.mark(range, ofFileSized: product.byteCount)
    guard range?.isEmpty != true else { return reply }
    reply.file = try runner.get().storage.files.open(job.resultName, range: range)
    return reply.file == nil ? none : reply
  }
}

extension Reply {
  fileprivate init(_ job: Job) {
    self.init(job.json)
    headers["Cache-Control"] = "no-store"
  }
}

extension RequestHead {
  var isNewJob: Bool { path == JobDesk.route }
}

extension String {
  /// The job that a path asks for, if it is of those routes.
  var jobPath: (id: String, isResult: Bool)? {
    let steps = hasPrefix(JobDesk.route + "/") ? pathSteps.dropFirst(2) : []
    guard let id = steps.first, steps.count == 1 || steps.dropFirst() == ["result"] else {
      return nil
    }
    return (id, steps.count == 2)
  }
}
