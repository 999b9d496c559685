import Codecs
import Pixels
import ViewTree

/// A format that moves, and what it gives up to fit a size: first quality, and then frames.
struct MovieEncoder: Sendable {
  let writer: any MovieWriter
  /// The writer's grades from the best down, given the quality that is asked for. The last is tried
  /// only when no more frames can go.
  let grades: @Sendable (_ quality: Int) -> [Int]
  /// What a grade below the best has lost, if that can be seen.
  let loss: @Sendable (_ grade: Int) -> String?
  var highestRate: Double?
  var hasSound = false
  var needsEvenSides = false

  /// One frame in so many is kept.
  private static let strides = [2, 3, 4, 6, 10]

  private struct Step {
    let grade: Int
    let count: Int
  }

  func encode(_ movie: Movie, settings: EncodingSettings) throws -> EncodedFile {
    let steps = ladder(from: settings.quality, frames: movie.count)
    let room = Room(workers: settings.workers, maxBytes: settings.maxBytes)
    var best: (index: Int, bytes: [UInt8])?
    var open = steps.indices
    while !open.isEmpty {
      let index = open.lowerBound == 0 ? 0 : (open.lowerBound + open.upperBound - 1) / 2
      do {
        let step = steps[index]
        best = (
          index, try writer.write(movie.thinned(to: step.count), grade: step.grade, within: room)
        )
        open = open.lowerBound..<index
      } catch let error as RenderError where error == Room.exceeded {
        open = index + 1..<open.upperBound
      }
    }
    let limit = "\((settings.maxBytes ?? 0).grouped) bytes"
    guard let best else {
      let least = losses(at: steps[steps.count - 1], of: movie, best: steps[0])
      throw RenderError(
        .limit, "nothing fits in \(limit), even with \(least ?? "the lowest quality")")
    }
    let thinned = movie.thinned(to: steps[best.index].count)
    var file = EncodedFile(
      bytes: best.bytes, bounds: movie.bounds, frameCount: thinned.count, duration: movie.duration)
    if let losses = losses(at: steps[best.index], of: movie, best: steps[0]) {
      file.warnings.append("to fit \(limit), the file has \(losses)")
    }
    if needsEvenSides { file.padToEvenSides() }
    return file
  }

  private func ladder(from quality: Int, frames: Int) -> [Step] {
    let all = grades(quality)
    let fair = all.count > 1 ? all.dropLast() : all
    let counts = Set(Self.strides.map { (frames + $0 - 1) / $0 }).filter { $0 < frames }.sorted(
      by: >)
    let lowest = Step(grade: all[all.count - 1], count: counts.last ?? frames)
    return fair.map { Step(grade: $0, count: frames) }
      + counts.map { Step(grade: fair[fair.count - 1], count: $0) } + [lowest]
  }

  private func losses(at step: Step, of movie: Movie, best: Step) -> String? {
    let rates = [movie.thinned(to: step.count), movie].map {
      $0.rate.rounded(places: 1).compactDescription
    }
    let losses = [
      step.grade == best.grade ? nil : loss(step.grade),
      step.count == movie.count ? nil : "\(rates[0]) frames a second in place of \(rates[1])",
    ].compactMap { $0 }
    return losses.isEmpty ? nil : losses.joined(separator: ", and ")
  }
}

extension MovieEncoder {
  static let apng = MovieEncoder(
    writer: APNGWriter(), grades: { _ in [APNGWriter.quick, 256, 64, 32, 16, 6] },
    loss: { $0 < 256 ? "\($0) levels per channel" : nil })
  static let gif = MovieEncoder(
    writer: GIFWriter(), grades: { _ in [GIFWriter.dithered, 255, 127, 63, 31, 15] },
    loss: { "\($0) colours without dithering" }, highestRate: GIFWriter.highestRate)
  static let webP = lossy(WebPWriter())
  static let webm = lossy(VideoWriter(.webm), hasSound: true)
  static let mp4 = lossy(VideoWriter(.mp4), hasSound: true, needsEvenSides: true)

  private static func lossy(
    _ writer: any MovieWriter, hasSound: Bool = false, needsEvenSides: Bool = false
  )
    -> MovieEncoder
  {
    MovieEncoder(
      writer: writer,
      grades: { asked in [asked] + [90, 80, 70, 60, 50, 40, 30, 20, 1].filter { $0 < asked } },
      loss: { "quality \($0)" }, hasSound: hasSound, needsEvenSides: needsEvenSides)
  }
}

extension EncodedFile {
  fileprivate mutating func padToEvenSides() {
    let even = PixelRect(
      width: bounds.width + bounds.width % 2, height: bounds.height + bounds.height % 2)
    guard even.area > bounds.area else { return }
    warnings.append("H.264 needs even sides, so the video is \(even.width)×\(even.height) pixels")
    bounds = even
  }
}
