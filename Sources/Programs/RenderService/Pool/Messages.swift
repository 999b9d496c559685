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
    /// In seconds since 1970.
    let expires: Int?
  }

  let path: String
  let query: [RequestHead.Field]
  let contentType, contentEncoding: String
  /// `caching` is set for a GET.
  var caching: Caching?
  var threads = 1
  /// Whether the body and the result are open files, which follow in place of their bytes.
  var isJob = false
}

extension Order {
  init(_ head: RequestHead, path: String) {
    self.init(
      path: path, query: head.heededQuery.filter { !head.isNewJob || $0.name != "template" },
      contentType: head.headers["content-type"] ?? "",
      contentEncoding: head.headers["content-encoding"] ?? "")
  }
}

/// What a worker says while it has an order.
enum WorkerMessage: Codable {
  /// The worker needs these URLs, and waits for a `Fetched` for each.
  case wants([String])
  /// The worker needs a tool, whose open files follow, and waits for a `ToolAnswer`.
  case launches(Tool, arguments: [String])
  /// The worker waits for the end of a tool, and a `ToolAnswer`.
  case ends(Int, kills: Bool)
  /// A job's worker needs an empty file, and waits for a `ToolAnswer` and the file.
  case wantsFile
  /// The share of a movie's frames that has been drawn.
  case progress(Double)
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
  /// An open file follows, in place of the bytes.
  case spilled
  case failure(RenderError.Kind, String)

  init(_ outcome: Fetcher.Outcome) {
    switch outcome {
    case .success(let download):
      self = download.bytes.file == nil ? .file(version: download.version) : .spilled
    case .failure(let error): self = .failure(error.kind, error.description)
    }
  }

  func outcome(with body: [UInt8], on channel: Channel) throws -> Fetcher.Outcome {
    switch self {
    case .spilled:
      .success(
        Download(bytes: try FileBytes(mapping: channel.receiveDescriptors()[0]), version: nil))
    case .file(let version): .success(Download(bytes: FileBytes(body), version: version))
    case .failure(let kind, let message):
      .failure(kind == .system ? .machine(message) : RenderError(kind, message))
    }
  }
}
