import Codecs
import Pixels
import Subprocesses

extension Job {
  /// Draws the scene and encodes it.
  func export(launcher: any Launcher) throws -> Export {
    let format = options.format ?? .png
    let settings = EncodingSettings(
      quality: options.quality ?? ExportOptions.defaultQuality, maxBytes: options.maxBytes,
      workers: workers)
    let file: EncodedFile
    switch format.encoder {
    case .still(let encoder):
      file = try still(by: encoder, settings: settings)
    case .moving(let encoder):
      let movie = try movie(for: encoder, launcher: launcher)
      file = try timed(.encode) { try encoder.encode(movie, settings: settings) }
    }
    var export = Export(file, format: format, plays: options.loop ?? 0)
    // One moment of a moving sticker is for a look, and not for its platform.
    let preset = options.time != nil && options.preset?.timing != nil ? nil : options.preset
    warnings += ((preset?.objections(to: export) ?? []) + file.warnings).map { Diagnostic($0) }
    export.warnings = try checkedWarnings()
    export.topics = Set(warnings.compactMap(\.topic))
    export.durations = durations
    return export
  }

  private func movie(for encoder: MovieEncoder, launcher: any Launcher) throws -> Movie {
    var (movie, shot) = try movie()
    movie.launcher = launcher
    if let preset = options.preset, let timing = preset.timing {
      try timing.check(movie.duration, for: preset)
      movie = thinned(movie, to: timing.mostFrames, because: "the platform takes no more frames")
    }
    if let rate = encoder.highestRate {
      let most = Int(saturating: movie.duration * rate + 1e-6)
      movie = thinned(movie, to: max(1, most), because: "players slow faster frames down")
    }
    if encoder.hasSound, options.time == nil, options.preset?.timing?.isSilent != true {
      let audible = shot.subject.motion?.timeline.audible ?? []
      movie.sounds = try content.images.sounds(of: audible, budget: budget)
    }
    return movie
  }

  private func thinned(_ movie: Movie, to count: Int, because reason: String) -> Movie {
    guard count < movie.count else { return movie }
    warnings.append(
      Diagnostic("the file has \(count) of the \(movie.count) frames, since \(reason)"))
    return movie.thinned(to: count)
  }
}
