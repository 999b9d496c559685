import Options
import ViewRaster

/// Where jobs wait, and what they may use.
struct JobSettings: Sendable {
  var queue, files: String?
  var chosenWorkers: Int?
  var timeout: Double = 1800
  var keep: Double = 86_400
  var inputBytes = 1_100_000_000
  var folderBytes = 10_000_000_000
  var sendPrefixes: [String] = []

  /// Each waiting job takes some memory in Redis.
  static let mostWaiting = 100_000

  static var table: OptionTable<JobSettings> {
    let bytes = ValueForm.whole("N", 0...1 << 50)
    return OptionTable([
      Option(
        "job-queue", .text("DIR"), "A folder or a redis:// URL where jobs wait (the state folder)"
      ) { $0.queue = $1 },
      Option(
        "job-files", .text("URL"),
        "Where a Redis queue's files lie: s3://BUCKET/PREFIX, or a shared folder"
      ) { $0.files = $1 },
      Option(
        "job-workers", .whole("N", 0...1024),
        "Jobs that render at once; one to two cores by default"
      ) { $0.chosenWorkers = $1 },
      Option("job-timeout", .positive("SECONDS"), "The deadline for rendering a job (1,800)") {
        $0.timeout = min($1, 1e6)
      },
      Option("job-keep", .positive("SECONDS"), "How long an ended job is kept (86,400)") {
        $0.keep = $1
      },
      Option("max-job-input-bytes", bytes, "A job's body, and its URLs together (1.1 GB each)") {
        $0.inputBytes = $1
      },
      Option("max-job-folder-bytes", bytes, "All that jobs keep in the state folder (10 GB)") {
        $0.folderBytes = $1
      },
      Option(
        "allow-send", .text("PREFIX"),
        "Let jobs upload and call back under this http(s) URL; repeatable"
      ) { $0.sendPrefixes.append($1) },
    ])
  }
}
