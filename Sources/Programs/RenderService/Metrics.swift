import ViewRaster
import WorkerThreads

/// Counters and histograms in Prometheus's text format.
final class Metrics: Sendable {
  private struct Histogram {
    static let short: [Double] = [
      0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, .infinity,
    ]
    static let long: [Double] = [
      0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, .infinity,
    ]

    var bounds = short
    /// How many values were at most each bound.
    var counts = [Int](repeating: 0, count: short.count)
    var sum: Double = 0

    var count: Int { counts[counts.count - 1] }

    mutating func add(_ value: Double) {
      for index in counts.indices where value <= bounds[index] { counts[index] += 1 }
      sum += value
    }

    func lines(labels: String) -> [String] {
      zip(bounds, counts).map {
        "_bucket{\(labels),le=\"\($0.isFinite ? $0.compactDescription : "+Inf")\"} \($1)"
      }
        + ["_sum{\(labels)} \(sum)", "_count{\(labels)} \(count)"]
    }
  }

  /// The histograms by their labels.
  private let histograms = Locked<(requests: [String: Histogram], stages: [String: Histogram])>(
    ([:], [:]))

  private let jobs = Locked<(waits: [String: Histogram], runs: [String: Histogram])>(([:], [:]))

  /// Counts a job that has ended here.
  func add(_ status: Job.Status, waited: Double, ran: Double) {
    jobs.withLock { all in
      all.waits["status=\"\(status)\"", default: Histogram(bounds: Histogram.long)].add(waited)
      all.runs["status=\"\(status)\"", default: Histogram(bounds: Histogram.long)].add(ran)
    }
  }

  func add(_ record: RequestRecord) {
    histograms.withLock { all in
      all.requests["route=\"\(record.route)\",status=\"\(record.status)\"", default: Histogram()]
        .add(record.seconds)
      for (stage, seconds) in record.stages {
        all.stages["stage=\"\(stage.rawValue)\"", default: Histogram()].add(seconds)
      }
    }
  }

  func text(pool: WorkerPool.Figures, jobs queue: JobFigures, bodyBytes: Int, droppedLines: Int)
    -> String
  {
    let (waits, runs) = jobs.withLock {
      ($0.waits.sorted { $0.key < $1.key }, $0.runs.sorted { $0.key < $1.key })
    }
    let age = queue.oldest.map { max(0, Job.now - $0) } ?? 0
    let (requests, stages) = histograms.withLock {
      ($0.requests.sorted { $0.key < $1.key }, $0.stages.sorted { $0.key < $1.key })
    }
    let losses = WorkerPool.Loss.allCases.map { "{cause=\"\($0)\"} \(pool.losses[$0] ?? 0)" }
    let cache = pool.cache
    let families: [(name: String, type: String, help: String, samples: [String])] = [
      ("requests_total", "counter", "Finished requests.", requests.map { "{\($0)} \($1.count)" }),
      (
        "request_duration_seconds", "histogram", "From a request's head to the end of its reply.",
        requests.flatMap { $1.lines(labels: $0) }
      ),
      (
        "stage_duration_seconds", "histogram", "Time in each stage of a render.",
        stages.flatMap { $1.lines(labels: $0) }
      ),
      ("queue_depth", "gauge", "Requests waiting for a worker.", [" \(pool.waiting)"]),
      ("jobs_total", "counter", "Jobs that have ended here.", runs.map { "{\($0)} \($1.count)" }),
      (
        "job_wait_seconds", "histogram", "From a job's acceptance to its last start.",
        waits.flatMap { $1.lines(labels: $0) }
      ),
      (
        "job_duration_seconds", "histogram", "From a job's last start to its end.",
        runs.flatMap { $1.lines(labels: $0) }
      ),
      ("job_queue_depth", "gauge", "Jobs that wait, on all replicas.", [" \(queue.waiting)"]),
      (
        "job_oldest_age_seconds", "gauge", "The age of the oldest of them.",
        [" \(age.rounded(places: 3))"]
      ),
      ("jobs_running", "gauge", "Jobs that are rendering here.", [" \(queue.running)"]),
      ("job_bytes", "gauge", "Bytes of jobs in the state folder.", [" \(queue.bytes)"]),
      (
        "job_store_up", "gauge", "1 while the jobs' store answers.",
        [" \(queue.isReachable ? 1 : 0)"]
      ),
      ("workers_busy", "gauge", "Workers that are rendering.", [" \(pool.busy)"]),
      ("workers_ready", "gauge", "Workers that are running, busy or not.", [" \(pool.ready)"]),
      ("worker_limit_bytes", "gauge", "A worker's memory limit.", [" \(pool.bytesPerWorker)"]),
      ("worker_restarts_total", "counter", "Workers that ended, and were replaced.", losses),
      ("log_lines_dropped_total", "counter", "Lines lost to a stalled log.", [" \(droppedLines)"]),
      ("body_bytes", "gauge", "Bytes of request bodies in flight.", [" \(bodyBytes)"]),
      ("cache_bytes", "gauge", "Bytes of decoded images in the cache.", [" \(cache.bytes)"]),
      ("cache_hits_total", "counter", "Images that the cache had.", [" \(cache.hits)"]),
      ("cache_misses_total", "counter", "Images that the cache lacked.", [" \(cache.misses)"]),
    ]
    return families.map { name, type, help, samples in
      "# HELP render_\(name) \(help)\n# TYPE render_\(name) \(type)\n"
        + samples.map { "render_\(name)\($0)\n" }.joined()
    }.joined()
  }
}
