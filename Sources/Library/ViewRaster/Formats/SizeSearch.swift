import Codecs
import Pixels
import WorkerThreads

/// One way to encode an export.
struct EncodingAttempt {
  /// What it gives up, as in "quality 40". Nil if that is nothing.
  var loss: String?
  /// Whether the loss is what the user expects of a size limit, and so no warning.
  var isLossExpected = false
  var frameCount = 1
  var forecast: SizeForecast.Entry?
  /// Encoding may throw `SizeLimit.exceeded` as soon as it knows.
  let encode: (SizeLimit) throws -> Encoded
}

/// Attempts whose files get ever smaller.
typealias Ladder = [EncodingAttempt]

/// Finds the best file that fits a number of bytes, for stills and movies alike.
final class SizeSearch {
  /// A file that fits.
  struct Fit {
    let attempt: EncodingAttempt
    let file: Encoded
    let bounds: PixelRect
  }

  private let maxBytes: Int?
  private let sizes: [PixelRect]
  private var workers: Workers
  /// The size of the last file, if it was written to its end.
  private var lastByteCount: Int?

  private var limit: String { "\((maxBytes ?? 0).grouped) bytes" }

  /// `sizes` are those in pixels that the file may have, from the picture's own down.
  init(maxBytes: Int?, sizes: [PixelRect], workers: Workers) {
    (self.maxBytes, self.sizes, self.workers) = (maxBytes, sizes, workers)
  }

  /// `ladders` gives those for one size, from the best down. A smaller size is tried only when
  /// nothing fits.
  func best(of ladders: (PixelRect) throws -> [Ladder]) throws -> Fit {
    var lastLoss: String?
    for bounds in sizes {
      let all = try ladders(bounds)
      if let fit = try best(on: all, in: bounds) { return fit }
      lastLoss = all.last?.last?.loss
    }
    let least =
      (lastLoss ?? "the lowest quality")
      + (sizes.dropFirst().last.map { ", at \($0.sides) pixels" } ?? "")
    let smallest = lastByteCount.map { "; the smallest file has \($0.grouped)" } ?? ""
    throw RenderError(.limit, "nothing fits in \(limit), even with \(least)" + smallest)
  }

  func warnings(for fit: Fit) -> [String] {
    let losses = [
      fit.bounds == sizes[0] ? nil : "\(fit.bounds.sides) pixels in place of \(sizes[0].sides)",
      fit.attempt.isLossExpected ? nil : fit.attempt.loss,
    ].compactMap { $0 }
    return losses.isEmpty
      ? [] : ["to fit \(limit), the file has " + losses.joined(separator: ", ")]
  }

  private func best(on ladders: [Ladder], in bounds: PixelRect) throws -> Fit? {
    var best: Fit?
    var open = ladders.map { $0[...] }
    while let (ladder, index) = try nextAttempt(among: open, isNeeded: best == nil) {
      try workers.budget.checkDeadline()
      let attempt = open[ladder][index]
      if let file = try fittingFile(of: attempt) {
        best = Fit(attempt: attempt, file: file, bounds: bounds)
        open = open[..<ladder] + [open[ladder][..<index]]
      } else {
        open[ladder] = open[ladder][(index + 1)...]
      }
    }
    return best
  }

  private func nextAttempt(among open: [Ladder.SubSequence], isNeeded: Bool) throws
    -> (ladder: Int, index: Int)?
  {
    for (ladder, attempts) in open.enumerated() {
      if let index = try nextAttempt(on: attempts) { return (ladder, index) }
    }
    // A forecast alone never refuses an export.
    guard isNeeded, let smallest = open.last?.indices.last else { return nil }
    return (open.count - 1, smallest)
  }

  /// The attempts that lose nothing are tried in turn, and the rest by forecast or by bisection. It
  /// gives nil if none is foreseen to fit.
  private func nextAttempt(on open: Ladder.SubSequence) throws -> Int? {
    guard let first = open.first else { return nil }
    guard first.loss != nil else { return open.startIndex }
    guard first.forecast != nil else { return (open.startIndex + open.endIndex - 1) / 2 }
    let index = try open.partitionPoint {
      try $0.forecast?.byteCount(workers: workers) ?? 0 > Double(maxBytes ?? .max)
    }
    return index < open.endIndex ? index : nil
  }

  private func fittingFile(of attempt: EncodingAttempt) throws -> Encoded? {
    // The first attempt pays for any painting.
    defer { workers = workers.paidAlready }
    let room = SizeLimit(maxBytes: maxBytes, workers: workers)
    var file: Encoded?
    do {
      file = try attempt.encode(room)
    } catch let error as RenderError where error == SizeLimit.exceeded {}
    lastByteCount = file?.count
    attempt.forecast?.learn(from: room)
    return file.flatMap { $0.count <= maxBytes ?? .max ? $0 : nil }
  }
}

extension PixelRect {
  fileprivate var sides: String { "\(width)×\(height)" }
}
