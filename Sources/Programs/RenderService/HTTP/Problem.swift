import CHTTP
import SceneFormat
import ViewRaster

/// Why a request failed. The raw value is the `code` of its reply, which clients may rely on.
enum Problem: String, CaseIterable {
  case malformedBody = "malformed-body"
  case badOption = "bad-option"
  case badToken = "bad-token"
  case badSignature = "bad-signature"
  case foreignHost = "foreign-host"
  case foreignOrigin = "foreign-origin"
  case noSuchRoute = "no-such-route"
  case noSuchTemplate = "no-such-template"
  case noSuchJob = "no-such-job"
  case noResult = "no-result"
  case linkExpired = "link-expired"
  case badRange = "bad-range"
  case uploadFailed = "upload-failed"
  case storeUnavailable = "store-unavailable"
  case diskFull = "disk-full"
  case wrongMethod = "wrong-method"
  case tooLarge = "too-large"
  case unsupportedEncoding = "unsupported-encoding"
  case badScene = "bad-scene"
  case badAsset = "bad-asset"
  case pastLimit = "past-limit"
  case busy
  case workerEnded = "worker-ended"
  case internalError = "internal-error"
  case assetUnavailable = "asset-unavailable"
  case unavailable
  case assetLate = "asset-late"
  case deadline

  var status: Int {
    switch self {
    case .malformedBody, .badOption: 400
    case .badToken: 401
    case .badSignature, .foreignHost, .foreignOrigin: 403
    case .noSuchRoute, .noSuchTemplate, .noSuchJob: 404
    case .noResult: 409
    case .linkExpired: 410
    case .badRange: 416
    case .diskFull: 507
    case .wrongMethod: 405
    case .tooLarge: 413
    case .unsupportedEncoding: 415
    case .badScene, .badAsset, .pastLimit: 422
    case .busy: 429
    case .workerEnded, .internalError: 500
    case .assetUnavailable, .uploadFailed: 502
    case .unavailable, .storeUnavailable: 503
    case .assetLate, .deadline: 504
    }
  }

  fileprivate static let ofErrors: [RenderError.Kind: Problem] = [
    .syntax: .malformedBody, .option: .badOption, .scene: .badScene, .asset: .badAsset,
    .limit: .pastLimit, .unavailableAsset: .assetUnavailable, .lateAsset: .assetLate,
    .deadline: .deadline,
  ]
}

extension Reply {
  /// An error as RFC 9457 describes it.
  init(
    _ cause: Problem, _ detail: String, place: String? = nil, headers extra: [String: String] = [:]
  ) {
    let title = String(cString: MHD_get_reason_phrase_for(UInt32(cause.status)))
    let json: JSONValue = [
      "type": "about:blank", "title": .string(title), "status": JSONValue(cause.status),
      "code": .string(cause.rawValue), "detail": .string(detail),
    ]
    self.init(
      json.adding(place.map { ["place": .string($0)] } ?? [:]).bytes(),
      type: "application/problem+json")
    status = cause.status
    problem = String(String.UnicodeScalarView(detail.unicodeScalars.prefix(300)))
    headers.merge(extra) { $1 }
  }

  init(_ error: RenderError) {
    self.init(
      Problem.ofErrors[error.kind] ?? .internalError, error.description,
      place: error.diagnostic.place)
  }

  static func busy(_ detail: String) -> Reply {
    Reply(.busy, detail, headers: ["Retry-After": "1"])
  }

  static func unavailable(_ detail: String) -> Reply {
    Reply(.unavailable, detail, headers: ["Retry-After": "1", "Connection": "close"])
  }

  /// What a request is told when the jobs' store or their disk has failed.
  static func storeFailure(_ error: RenderError) -> Reply {
    let isFull = error.description.meansFullDisk || error.description.hasSuffix("File too large")
    let cause = isFull ? Problem.diskFull : .storeUnavailable
    return Reply(cause, "jobs cannot be stored or read: \(error)", headers: ["Retry-After": "5"])
  }

  private static let jobsHint = "; POST /v1/jobs takes long and large exports"

  static func late(timeout: Double, moves: Bool = false) -> Reply {
    let deadline = "its deadline of \(timeout.compactDescription) seconds"
    return Reply(
      .deadline, "the request was not finished within \(deadline)" + (moves ? jobsHint : ""))
  }

  static func tooLarge(limit: Int, moves: Bool = false) -> Reply {
    let fact = "the request body is larger than the limit of \(limit.grouped) bytes"
    return Reply(.tooLarge, fact + (moves ? jobsHint : ""))
  }
}

extension String {
  /// The system's and SQLite's words for it. ffmpeg passes the system's on.
  var meansFullDisk: Bool {
    ["No space left on device", "quota exceeded", "disk is full"].contains {
      firstRange(of: $0) != nil
    }
  }
}
