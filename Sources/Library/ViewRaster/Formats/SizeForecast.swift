import Codecs
import Glibc
import WorkerThreads

/// Foresees the sizes of a movie's files, for far less than it costs to encode them. Each file that is
/// written corrects it.
final class SizeForecast {
  /// The forecast for one file.
  struct Entry {
    let forecast: SizeForecast
    let grade, frameCount: Int

    func byteCount(workers: Workers) throws -> Double {
      let guess = try forecast.guess(grade, frameCount, workers)
      guard let last = forecast.last else { return guess }
      return try guess * last.byteCount / forecast.guess(last.grade, last.frameCount, workers)
    }

    func learn(from written: SizeLimit) {
      guard let byteCount = written.projection(frames: frameCount) else { return }
      forecast.last = (grade, frameCount, byteCount)
    }
  }

  private let sample: (movie: Movie, writer: any MovieWriter)?
  private var writtenSamples: [Int: SizeLimit] = [:]
  private var last: (grade: Int, frameCount: Int, byteCount: Double)?

  private static let sampleCount = 4

  /// For a video, of whose size a few frames say nothing. It goes by the files before.
  init() { sample = nil }

  /// For a format that stores each frame by itself. It gives nil for a movie so short that encoding it
  /// costs little more.
  init?(sampling movie: Movie, by writer: any MovieWriter) {
    guard movie.count >= 4 * Self.sampleCount else { return nil }
    // Each frame is the middle of its part, since many stickers start empty.
    let middle = movie.count / (2 * Self.sampleCount)
    sample = (movie.drawn { try movie.frame($0 + middle) }.resampled(to: Self.sampleCount), writer)
  }

  private func guess(_ grade: Int, _ frameCount: Int, _ workers: Workers) throws -> Double {
    // A video doubles with about 31 points of quality, and with four times the frames.
    guard let sample else { return exp2(Double(grade) / 31) * Double(frameCount).squareRoot() }
    if writtenSamples[grade] == nil {
      // A writer works harder under a limit, so it gets one that is never reached.
      let limit = SizeLimit(maxBytes: .max, workers: workers)
      _ = try sample.writer.write(sample.movie, grade: grade, within: limit)
      writtenSamples[grade] = limit
    }
    return writtenSamples[grade]?.projection(frames: frameCount) ?? 0
  }
}
