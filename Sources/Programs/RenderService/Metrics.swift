import ViewRaster
import WorkerThreads

/// Counters and histograms in Prometheus's text format.
final class Metrics: Sendable {
  private struct Histogram {
    static let bounds: [Double] = [
      0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, .infinity,
    ]

    /// How many values were at most each bound.
    var counts = [Int](repeating: 0, count: bounds.count)
    var sum: Double = 0

    var count: Int { counts[counts.count - 1] }

    mutating func add(_ value: Double) {
      for index in counts.indices where value <= Self.bounds[index] { counts[index] += 1 }
      sum += value
    }

    func lines(labels: String) -> [String] {
      zip(Self.bounds, counts).map {
        "_bucket{\(labels),le=\"\($0.isFinite ? $0.compactDescription : "+Inf")\"} \($1)"
      }
        + ["_sum{\(labels)} \(sum)", "_count{\(labels)} \(count)"]
    }
  }

  /// The histograms by their labels.
  private let histograms = Locked<(requests: [String: Histogram], stages: [String: Histogram])>(
    ([:], [:]))

  func add(_ record: RequestRecord) {
    histograms.withLock { all in
      all.requests["route=\"\(record.route)\",status=\"\(record.status)\"", default: Histogram()]
        .add(record.seconds)
      for (stage, seconds) in record.stages {
        all.stages["stage=\"\(stage.rawValue)\"", default: Histogram()].add(seconds)
      }
    }
  }

  func text(pool: WorkerPool.Figures, bodyBytes: Int, droppedLines: Int) -> String {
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
