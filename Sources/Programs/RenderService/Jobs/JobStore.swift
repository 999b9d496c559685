import FileAccess
import ViewRaster

/// Records, and a queue of those that still need something done. Many replicas may share it.
protocol JobStore: Sendable {
  /// Gives the job that is stored, which is an earlier one if that has the same key.
  func add(_ job: Job, key: String?) throws(RenderError) -> Job
  func job(_ id: String) throws(RenderError) -> Job?
  /// Gives false, and stores nothing, unless the stored revision is the one before the job's.
  func replace(with job: Job) throws(RenderError) -> Bool
  func remove(_ id: String) throws(RenderError)

  /// Takes the first job of the queue that nobody holds. A claim lapses unless it is renewed.
  func claim() throws(RenderError) -> Claim?
  func renew(_ claim: Claim) throws(RenderError)
  /// Takes a job out of the queue for good.
  func settle(_ claim: Claim) throws(RenderError)

  /// Some of the settled jobs that ended before a time.
  func ids(endedBefore time: Double) throws(RenderError) -> [String]
  func figures() throws(RenderError) -> JobFigures
}

/// A replica's hold on a job.
struct Claim: Sendable {
  /// After this long without a renewal, the replica counts as dead.
  static let seconds = 6.0

  let id: String
  /// What the store calls its place in the queue.
  let entry: String
}

struct JobFigures {
  var waiting = 0
  /// When the oldest of those was accepted.
  var oldest: Double?
  /// What the jobs hold of this machine's disk.
  var bytes = 0
  var running = 0
  var isReachable = true
}

/// Where the inputs and the results of jobs lie.
protocol JobFiles: Sendable {
  /// When it returns, the file outlasts a crash. `path` is where it lies, and may be taken over.
  func keep(_ file: Descriptor, at path: String, as name: String) throws(RenderError)
  /// Gives nil if there is no such file.
  func open(_ name: String, range: Range<Int>?) throws(RenderError) -> Descriptor?
  func remove(_ name: String) throws(RenderError)
}

extension JobStore {
  /// Changes a record, whoever else does. Gives nil if there is no such job, or `change` gives false.
  @discardableResult
  func update(_ id: String, _ change: (inout Job) -> Bool) throws(RenderError) -> Job? {
    while var job = try job(id), change(&job) {
      job.revision += 1
      if try replace(with: job) { return job }
    }
    return nil
  }
}
