import Budgeting
import Codecs
import Pixels

/// Turns an export's frames into a file that its platform takes.
struct Exporter {
  let frames: Frames
  let renderer: Renderer
  let memory: MemoryBudget

  private var pipeline: Pipeline { frames.pipeline }
  private var settings: ExportSettings { pipeline.settings }

  func export() throws -> Export {
    let kept = KeptFrames()
    memory.reclaim(from: kept)
    defer { memory.reclaim(from: nil) }
    let bounds = frames.shot.bounds
    let smaller = settings.platform?.acceptedSizes.sizes(below: bounds) ?? []
    let search = SizeSearch(
      maxBytes: settings.maxBytes, sizes: [bounds] + smaller, workers: pipeline.workers)
    var export = try pipeline.stopwatch.time(.encode) {
      switch settings.format.traits.encoder {
      case .still(let encoder): try still(by: encoder, search: search)
      case .moving(let encoder): try movie(by: encoder, search: search, keptIn: kept)
      }
    }
    warn(settings.platform?.objections(to: export) ?? [])
    export.warnings = try pipeline.checkedWarnings()
    export.topics = Set(pipeline.warnings.compactMap(\.topic))
    export.cutLabels = pipeline.warnings.filter { $0.topic == .cutText }.distinct
    export.durations = pipeline.stopwatch.durations
    export.mostPaintings = pipeline.paintings.withLock { $0.values.max() } ?? 0
    return export
  }

  private func still(by encoder: StillEncoder, search: SizeSearch) throws -> Export {
    guard let picture = frames.still else { throw RenderError(.system, "there is no picture") }
    let fit = try search.best { bounds in
      let resized =
        bounds == picture.bounds
        ? nil : try picture.whole(budget: pipeline.budget.paidAlready).resized(to: bounds)
      return [encoder.ladder(resized.map(BandedPicture.init) ?? picture, settings.quality)]
    }
    warn(search.warnings(for: fit))
    return Export(
      content: fit.file, format: settings.format, width: fit.bounds.width, height: fit.bounds.height
    )
  }

  private func movie(by encoder: MovieEncoder, search: SizeSearch, keptIn kept: KeptFrames) throws
    -> Export
  {
    var painted = try frames.movie(didDraw: renderer.didDraw)
    let count = painted.count
    if settings.maxBytes != nil || encoder.readsTwice {
      // Most files fit at once, and a long video is large. So frames are kept from their second
      // painting on, or from the first where the writer is sure to return.
      painted = kept.keeping(painted, in: memory) { index in
        let time = frames.time(ofFrame: index, among: count)
        return encoder.readsTwice || pipeline.paintings.withLock { $0[time] ?? 0 } >= 2
      }
    }
    let movie = try timed(painted, for: encoder)
    let timing = settings.timing
    let fewest = max(
      timing.frameCounts.lowerBound,
      Int(saturating: (movie.duration * timing.rates.lowerBound).rounded(.up)))
    let fit = try search.best {
      encoder.ladders(for: movie.resized(to: $0), quality: settings.quality, fewestFrames: fewest)
    }
    warn(search.warnings(for: fit))

    var export = Export(
      content: fit.file, format: settings.format, width: fit.bounds.width,
      height: fit.bounds.height,
      frameCount: fit.attempt.frameCount, duration: movie.duration, plays: movie.plays)
    if frames.shot.firstFrame > 0 { export.startTime = frames.time(ofFrame: 0, among: count) }
    if encoder.needsEvenSides, !(export.width | export.height).isMultiple(of: 2) {
      export.width += export.width % 2
      export.height += export.height % 2
      warn(["H.264 needs even sides, so the video is \(export.width)×\(export.height) pixels"])
    }
    return export
  }

  /// A movie with the length, the frames and the sound that its format and its platform take.
  private func timed(_ painted: Movie, for encoder: MovieEncoder) throws -> Movie {
    let timing = settings.timing
    var movie = painted.resampled(to: max(painted.count, timing.frameCounts.lowerBound))
    movie.plays = settings.plays
    movie.launcher = renderer.launcher
    movie.allowsEditList = timing.takesEditList
    if let seconds = timing.seconds, let name = settings.platform?.name {
      guard movie.duration <= seconds + 1e-6 else {
        let limit = "the limit of \(seconds.inSeconds) of the preset \(name.quoted)"
        throw RenderError(
          .limit,
          "the motion lasts \(movie.duration.inSeconds), past \(limit); give a shorter duration")
      }
      if timing.spareSeconds > 0 { movie.shorten(to: seconds - timing.spareSeconds) }
    }
    let bounds = [
      (timing.frameCounts.upperBound, "the platform takes no more frames"),
      (
        max(1, Int(saturating: movie.duration * encoder.highestRate + 1e-6)),
        "players slow faster frames down"
      ),
    ]
    for (most, reason) in bounds where most < movie.count {
      warn(["the file has \(most) of the \(movie.count) frames, since \(reason)"])
      movie = movie.resampled(to: most)
    }
    if settings.hasSound {
      let timeline = frames.shot.subject.motion?.timeline
      movie.sound = try pipeline.soundtrack(of: timeline, lasting: movie.duration)
    }
    return movie
  }

  private func warn(_ messages: [String]) { pipeline.warnings += messages.map { Diagnostic($0) } }
}
