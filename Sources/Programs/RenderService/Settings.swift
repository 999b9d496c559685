import Options
import ViewRaster

/// How a server is set up.
package struct Settings: Sendable {
  package var host = "127.0.0.1"
  /// 0 takes a free one.
  package var port = 8080
  /// A folder of images and fonts that scenes may read.
  package var assets: String?
  /// Both follow from the machine unless they are given.
  var chosenWorkers, chosenMemoryBytes: Int?
  let machine = Machine()
  /// How many requests may wait.
  package var queue: Int?
  /// The seconds that a request has for waiting and rendering.
  package var timeout: Double = 10
  /// The seconds that a connection may stall.
  package var idleTimeout = 15
  /// The bearer token that `/v1` asks for.
  package var token: String?
  /// The key that signs links to templates.
  package var signingKey: String?
  /// Whether the operator has chosen to serve anyone who can connect.
  var allowsAnyone = false
  /// What each scene may use, and is held to.
  var grants = Grants()
  /// A folder of scenes that requests may name.
  var templates: String?
  /// The seconds that a cache may keep the picture of a link.
  var maxAge = 86_400
  /// Memory for replies from URLs.
  var urlCacheBytes = 64 << 20
  var jobs = JobSettings()
  package var bodyBytes = 64_000_000
  /// All bodies in flight together.
  package var totalBodyBytes = usualTotalBodyBytes
  /// Memory for decoded files and URLs.
  package var cacheBytes = 128 << 20

  static let usualTotalBodyBytes = 256_000_000

  package init() {}

  /// The flags of `render-server`.
  package static var table: OptionTable<Settings> {
    let bytes = ValueForm.whole("N", 0...1 << 50)
    return OptionTable(
      [
        Option("host", .text("ADDRESS"), "The address to listen on (127.0.0.1)") { $0.host = $1 },
        Option("port", .whole("N", 0...65_535), "The port (8080); 0 takes a free one") {
          $0.port = $1
        },
        Option("no-auth", .flag, "Serve anyone who can connect, without a token") {
          $0.allowsAnyone = $1
        },
        Option("assets", .text("DIR"), "A folder of images and fonts that scenes may read") {
          $0.assets = $1
        },
        Option("templates", .text("DIR"), "A folder of scenes, for /v1/templates/NAME") {
          $0.templates = $1
        },
        Option("max-age", .whole("SECONDS", 0...1 << 30), "How long a link may be cached (86,400)")
        {
          $0.maxAge = $1
        },
        Option("workers", .whole("N", 1...1024), "Processes that render; one to a core by default")
        {
          $0.chosenWorkers = $1
        },
        Option("max-memory-bytes", bytes, "All workers together (2 GiB each, in half the machine)")
        {
          $0.chosenMemoryBytes = $1
        },
        Option("queue", .whole("N", 0...100_000), "Requests that may wait (8 to a worker)") {
          $0.queue = $1
        },
        Option("timeout", .positive("SECONDS"), "The deadline for a request (10, at most 1e6)") {
          $0.timeout = min($1, 1e6)
        },
        Option("idle-timeout", .whole("SECONDS"), "How long a connection may stall (15)") {
          $0.idleTimeout = $1
        },
        Option("cache-bytes", bytes, "Memory for decoded files and URLs (128 MiB)") {
          $0.cacheBytes = $1
        },
        Option("url-cache-bytes", bytes, "Memory for replies from URLs (64 MiB)") {
          $0.urlCacheBytes = $1
        },
        Option("max-body-bytes", bytes, "The largest request body (64 MB)") { $0.bodyBytes = $1 },
        Option("max-total-body-bytes", bytes, "All bodies in flight (256 MB)") {
          $0.totalBodyBytes = $1
        },
      ] + JobSettings.table.rows(at: \.jobs) + Grants.table.rows(at: \.grants))
  }
}
