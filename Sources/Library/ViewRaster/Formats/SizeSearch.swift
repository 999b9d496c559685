import Codecs
import WorkerThreads

/// One way to encode an export.
struct EncodingAttempt {
  /// What it gives up, as in "quality 40". Nil if that is nothing.
  var loss: String?
  /// Whether the loss is what the user expects of a size limit, and so no warning.
  var isLossExpected = false
  var frameCount = 1
  /// Encoding may throw `SizeLimit.exceeded` as soon as it knows.
  let encode: (SizeLimit) throws -> [UInt8]
}

/// Finds the best file that fits a number of bytes, for stills and movies alike.
struct SizeSearch {
  let maxBytes: Int?
  let workers: Workers

  private var limit: String { "\((maxBytes ?? 0).grouped) bytes" }

  /// `attempts` run from the best file down. Those that lose nothing are tried in turn, and the rest
  /// by bisection.
  func best(of attempts: [EncodingAttempt]) throws -> (EncodingAttempt, bytes: [UInt8]) {
    var best: (EncodingAttempt, bytes: [UInt8])?
    var open = attempts.indices
    var lastSize: Int?
    while let first = open.first {
      try workers.budget.checkDeadline()
      let index = attempts[first].loss == nil ? first : (first + open.upperBound - 1) / 2
      // The first attempt has paid for any painting.
      let room = SizeLimit(maxBytes: maxBytes, workers: index == 0 ? workers : workers.paidAlready)
      do {
        lastSize = nil
        let bytes = try attempts[index].encode(room)
        lastSize = bytes.count
        guard bytes.count <= maxBytes ?? .max else { throw SizeLimit.exceeded }
        best = (attempts[index], bytes)
        open = first..<index
      } catch let error as RenderError where error == SizeLimit.exceeded {
        open = index + 1..<open.upperBound
      }
    }
    if let best { return best }
    let least = attempts.last?.loss ?? "the lowest quality"
    let smallest = lastSize.map { "; the smallest file has \($0.grouped)" } ?? ""
    throw RenderError(.limit, "nothing fits in \(limit), even with \(least)" + smallest)
  }

  func warnings(for attempt: EncodingAttempt) -> [String] {
    attempt.isLossExpected ? [] : attempt.loss.map { ["to fit \(limit), the file has \($0)"] } ?? []
  }
}
