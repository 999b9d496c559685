import Codecs
import WorkerThreads

/// Foresees the size of a movie's file from a few of its frames, for formats that store each frame
/// by itself.
final class SizeForecast {
  private let sample: Movie
  private let writer: any MovieWriter
  private var bytesPerFrame: [Int: Double] = [:]

  private static let sampleCount = 4

  /// Gives nil for a movie so short that encoding it costs little more.
  init?(of movie: Movie, by writer: any MovieWriter) {
    guard movie.count >= 4 * Self.sampleCount else { return nil }
    // Each frame is the middle of its part, since many stickers start empty.
    let middle = movie.count / (2 * Self.sampleCount)
    sample = movie.drawn { try movie.frame($0 + middle) }.resampled(to: Self.sampleCount)
    self.writer = writer
  }

  func byteCount(atGrade grade: Int, frames: Int, workers: Workers) throws -> Double {
    if let known = bytesPerFrame[grade] { return known * Double(frames) }
    // A writer works harder under a limit, so it gets one that is never reached.
    let limit = SizeLimit(maxBytes: .max, workers: workers)
    let file = try writer.write(sample, grade: grade, within: limit)
    let mean = Double(file.count) / Double(sample.count)
    bytesPerFrame[grade] = mean
    return mean * Double(frames)
  }
}
