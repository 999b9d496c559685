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
  /// A guess at the file's bytes that costs far less than encoding it.
  var forecast: ((Workers) throws -> Double)?
  /// Encoding may throw `SizeLimit.exceeded` as soon as it knows.
  let encode: (SizeLimit) throws -> Encoded
}

/// Finds the best file that fits a number of bytes, for stills and movies alike.
struct SizeSearch {
  let maxBytes: Int?
  /// The sizes in pixels that the file may have, from the picture's own down.
  let sizes: [PixelRect]
  let workers: Workers

  /// A file that fits.
  struct Fit {
    let attempt: EncodingAttempt
    let file: Encoded
    let bounds: PixelRect
  }

  private var limit: String { "\((maxBytes ?? 0).grouped) bytes" }

  /// `attempts` gives those for one size, from the best file down. A smaller size is tried only
  /// when none of them fits.
  func best(of attempts: (PixelRect) throws -> [EncodingAttempt]) throws -> Fit {
    var last: (loss: String?, byteCount: Int?)
    for bounds in sizes {
      let all = try attempts(bounds)
      if let fit = try best(of: all, in: bounds, lastByteCount: &last.byteCount) { return fit }
      last.loss = all.last?.loss
    }
    let least =
      (last.loss ?? "the lowest quality")
      + (sizes.dropFirst().last.map { ", at \($0.sides) pixels" } ?? "")
    let smallest = last.byteCount.map { "; the smallest file has \($0.grouped)" } ?? ""
    throw RenderError(.limit, "nothing fits in \(limit), even with \(least)" + smallest)
  }

  /// The attempts that lose nothing are tried in turn, and the rest by forecast or by bisection.
  private func best(of attempts: [EncodingAttempt], in bounds: PixelRect, lastByteCount: inout Int?)
    throws -> Fit?
  {
    var best: Fit?
    var open = attempts.indices
    // The last file's size over its forecast.
    var bias = 1.0
    while let first = open.first {
      try workers.budget.checkDeadline()
      var index = attempts[first].loss == nil ? first : (first + open.upperBound - 1) / 2
      var foreseen: Double?
      if attempts[first].loss != nil, attempts[first].forecast != nil {
        index = try firstForeseenToFit(attempts[open], bias: bias, after: best?.attempt)
        if index == open.upperBound, best != nil { break }
        index = min(index, open.upperBound - 1)
        foreseen = try attempts[index].forecast?(workers.paidAlready)
      }
      // The first attempt has paid for any painting.
      let isFirst = index == 0 && bounds == sizes[0]
      let room = SizeLimit(maxBytes: maxBytes, workers: isFirst ? workers : workers.paidAlready)
      do {
        lastByteCount = nil
        let file = try attempts[index].encode(room)
        lastByteCount = file.count
        guard file.count <= maxBytes ?? .max else { throw SizeLimit.exceeded }
        best = Fit(attempt: attempts[index], file: file, bounds: bounds)
        open = first..<index
        if let foreseen { bias = Double(file.count) / foreseen }
      } catch let error as RenderError where error == SizeLimit.exceeded {
        open = index + 1..<open.upperBound
        if let foreseen { bias = max(bias, Double(maxBytes ?? 0) / foreseen) }
      }
    }
    return best
  }

  /// Gives the end index if none is.
  private func firstForeseenToFit(
    _ attempts: ArraySlice<EncodingAttempt>, bias: Double, after fitted: EncodingAttempt?
  ) throws -> Int {
    var (low, high) = (attempts.startIndex, attempts.endIndex)
    while low < high {
      let middle = (low + high - 1) / 2
      var bytes = try attempts[middle].forecast?(workers.paidAlready) ?? 0
      // Frames that lie closer in time differ less, so more of them may fit than it seems.
      if let fitted, attempts[middle].frameCount > fitted.frameCount { bytes *= 0.75 }
      (low, high) = bias * bytes <= Double(maxBytes ?? .max) ? (low, middle) : (middle + 1, high)
    }
    return low
  }

  func warnings(for fit: Fit) -> [String] {
    let losses = [
      fit.bounds == sizes[0] ? nil : "\(fit.bounds.sides) pixels in place of \(sizes[0].sides)",
      fit.attempt.isLossExpected ? nil : fit.attempt.loss,
    ].compactMap { $0 }
    return losses.isEmpty
      ? [] : ["to fit \(limit), the file has " + losses.joined(separator: ", ")]
  }
}

extension PixelRect {
  fileprivate var sides: String { "\(width)×\(height)" }
}
