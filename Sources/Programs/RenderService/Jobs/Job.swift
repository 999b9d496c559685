import FoundationEssentials
import ViewRaster

/// The record of one export that nobody waits for.
struct Job: Codable, Sendable {
  enum Status: String, Codable, CaseIterable {
    case queued, running, succeeded, failed, cancelled
  }

  struct Product: Codable {
    let mediaType: String
    let byteCount: Int
  }

  /// The format of the record. A replica leaves a later one to a later release.
  var version = Job.formatVersion
  let id: String
  let order: Order
  let uploadURL, callbackURL: String?
  let inputBytes: Int
  /// In seconds since 1970, as `ended` is.
  let accepted: Double
  var ended: Double?
  var status = Status.queued
  var progress = 0.0
  var warnings: [String] = []
  var error: JSONValue?
  /// The result, for as long as its file is kept.
  var product: Product?
  /// How often it has been started. Only the latest start may change the record.
  var attempt = 0
  /// How often it has ended its worker, and how often its replica has died under it.
  var crashes = 0, takeovers = 0
  /// It grows with each change, so that of two changes at once only one is stored.
  var revision = 0

  static let formatVersion = 1
  static var now: Double { Date().timeIntervalSince1970 }

  /// 128 random bits.
  static func newID() -> String { (0..<16).map { _ in UInt8.random(in: 0...255).hex }.joined() }

  var inputName: String { id + ".input" }
  /// Each start has a file of its own, so that one that was given up for dead cannot spoil another's.
  var resultName: String { "\(id).\(attempt)" }
  var fileNames: [String] { [inputName] + (0..<attempt).map { "\(id).\($0 + 1)" } }

  /// What it holds of the disk. The record counts too.
  var storedBytes: Int { 16_384 + (ended == nil ? inputBytes : product?.byteCount ?? 0) }

  /// What clients see.
  var json: JSONValue {
    [
      "id": .string(id), "status": .string(status.rawValue),
      "progress": .number(progress.rounded(places: 3)),
      "warnings": JSONValue(warnings), "error": error ?? .null,
    ]
  }

  mutating func end(as status: Status) { (self.status, ended) = (status, Self.now) }

  mutating func fail(with problem: Reply) {
    error = try? JSONDecoder().decode(JSONValue.self, from: Data(problem.body))
    end(as: .failed)
  }

  var record: String {
    String(decoding: (try? JSONEncoder().encode(self)) ?? Data(), as: UTF8.self)
  }
}

extension Job {
  init(record: String) throws(RenderError) {
    guard let job = try? JSONDecoder().decode(Job.self, from: Data(record.utf8)),
      job.version <= Self.formatVersion
    else { throw RenderError(.system, "a job's record is damaged, or from a later release") }
    self = job
  }
}
