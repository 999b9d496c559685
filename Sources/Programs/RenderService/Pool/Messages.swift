import Fetching
import FileAccess
import Subprocesses
import ViewRaster

/// A worker's first message: it is ready, unless a font or a template is bad.
struct Greeting: Codable {
  var warnings: [String]
  var failure: String?
}

/// A request for a worker. Its body follows.
struct Order: Codable {
  /// How the reply to a link may be cached.
  struct Caching: Codable {
    let isPublic: Bool
    /// The client's `If-None-Match`.
    let knownTags: String
  }

  let path: String
  let query: [RequestHead.Field]
  let contentType, contentEncoding: String
  /// `caching` is set for a GET.
  let caching: Caching?
  var threads = 1
}

/// What a worker says while it has an order.
enum WorkerMessage: Codable {
  /// The worker needs these URLs, and waits for a `Fetched` for each.
  case wants([String])
  /// The worker needs a tool, whose open files follow, and waits for a `ToolAnswer`.
  case launches(Tool, arguments: [String])
  /// The worker waits for the end of a tool, and a `ToolAnswer`.
  case ends(Int, kills: Bool)
  case delivery(Delivery)
}

/// The number of a tool that has started, or what went wrong with one.
struct ToolAnswer: Codable {
  var number: Int?
  var failure: String?
}

/// A worker's answer. The reply's body follows.
struct Delivery: Codable {
  var reply: Reply
  let cache: TextureCache.Usage
}

/// What came of one URL. Its bytes follow.
enum Fetched: Codable {
  case file(version: Int?)
  case failure(RenderError.Kind, String)

  init(_ outcome: Fetcher.Outcome) {
    switch outcome {
    case .success(let download): self = .file(version: download.version)
    case .failure(let error): self = .failure(error.kind, error.description)
    }
  }

  func outcome(with body: [UInt8]) -> Fetcher.Outcome {
    switch self {
    case .file(let version): .success(Download(bytes: FileBytes(body), version: version))
    case .failure(let kind, let message): .failure(RenderError(kind, message))
    }
  }
}
