import Codecs
import Pixels

/// A format that moves, and what it gives up to fit a size: first quality, and then frames.
struct MovieEncoder: Sendable {
  let writer: any MovieWriter
  /// The writer's grades from the best down, given the quality that is asked for. The last is tried
  /// only when no more frames can go.
  let grades: @Sendable (_ quality: Int) -> [Int]
  /// What a grade below the best has lost, if that can be seen.
  let loss: @Sendable (_ grade: Int) -> String?
  var highestRate = Double.infinity
  /// Whether the writer looks at all frames before it writes the first.
  var readsTwice = false
  /// Whether it holds sound, and stores frames as their motion from others.
  var isVideo = false
  var needsEvenSides = false

  /// One frame in so many is kept.
  private static let strides = [2, 3, 4, 6, 10]

  /// The ways to encode a movie: all grades with all frames, and then with ever fewer.
  func ladders(for movie: Movie, quality: Int, fewestFrames: Int) -> [Ladder] {
    let all = grades(quality)
    let thinnedCounts = Self.strides.map { max(fewestFrames, (movie.count + $0 - 1) / $0) }
    let counts = [movie.count] + thinnedCounts.filter { $0 < movie.count }.distinct
    let forecast = isVideo ? SizeForecast() : SizeForecast(sampling: movie, by: writer)
    return counts.map { count in
      let thinned = movie.resampled(to: count)
      let rates = [thinned, movie].map { $0.rate.rounded(places: 1).compactDescription }
      let own = count == counts.last || all.count == 1 ? all : all.dropLast()
      return own.map { grade in
        let losses = [
          grade == all[0] ? nil : loss(grade),
          count == movie.count ? nil : "\(rates[0]) frames a second in place of \(rates[1])",
        ].compactMap { $0 }
        return EncodingAttempt(
          loss: losses.isEmpty ? nil : losses.joined(separator: ", and "), frameCount: count,
          forecast: forecast.map { .init(forecast: $0, grade: grade, frameCount: count) },
          encode: { try writer.write(thinned, grade: grade, within: $0) })
      }
    }
  }
}

extension MovieEncoder {
  static let apng = MovieEncoder(
    writer: APNGWriter(), grades: { _ in [APNGWriter.quick, 256, 64, 32, 16, 6] },
    loss: { $0 < 256 ? "\($0) levels per channel" : nil })
  static let gif = MovieEncoder(
    writer: GIFWriter(), grades: { _ in [GIFWriter.dithered, 255, 127, 63, 31, 15] },
    loss: { "\($0) colours without dithering" }, highestRate: GIFWriter.highestRate,
    readsTwice: true)
  static let webP = lossy(WebPWriter())
  static let webm = lossy(VideoWriter(.webm), isVideo: true)
  static let mp4 = lossy(VideoWriter(.mp4), isVideo: true, needsEvenSides: true)

  private static func lossy(
    _ writer: any MovieWriter, isVideo: Bool = false, needsEvenSides: Bool = false
  )
    -> MovieEncoder
  {
    MovieEncoder(
      writer: writer,
      grades: { asked in [asked] + [90, 80, 70, 60, 50, 40, 30, 20, 1].filter { $0 < asked } },
      loss: { "quality \($0)" }, isVideo: isVideo, needsEvenSides: needsEvenSides)
  }
}
