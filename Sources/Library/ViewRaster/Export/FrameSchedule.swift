/// What moves in a subject, and when its frames are taken.
struct FrameSchedule {
  let timeline: Timeline
  /// Frames a second.
  let rate: Double
  let limits: Limits
  /// In seconds, before it is rounded up to whole frames. It may open every file, which a picture of
  /// one moment is spared.
  let duration: () throws(RenderError) -> Double

  /// Throws past the limits, which do not bind a picture of one moment.
  func frameCount() throws(RenderError) -> Int {
    let duration = try duration()
    guard duration <= limits.seconds else {
      let limit = "the duration limit of \(limits.seconds.compactDescription) s"
      throw RenderError(.limit, "the motion lasts \(duration.inSeconds), past \(limit)")
    }
    let count = max(1, Int(saturating: (duration * rate - 1e-6).rounded(.up)))
    guard count <= limits.frames else {
      let limit = "the limit of \(limits.frames.grouped) frames"
      throw RenderError(.limit, "the motion would have \(count.grouped) frames, past \(limit)")
    }
    return count
  }
}

extension Pipeline {
  /// Prepares all that moves in a subject.
  func schedule(for subject: Subject) throws -> FrameSchedule {
    let (content, settings, workers, audio) = (content, settings, workers, scene.audio)
    let timeline = try stopwatch.time(.layout) {
      try Timeline(subject.root, at: subject.path, under: subject.clocks, budget: budget) {
        image throws(RenderError) in
        // A placeholder cannot step in once frames have been handed on.
        if settings.time == nil { content.tryOut(image, workers: workers.forNextFrame) }
        return try content.playback(of: image)
      }
    }
    let schedule = FrameSchedule(timeline: timeline, rate: settings.fps, limits: limits) {
      () throws(RenderError) in
      if let stated = settings.duration { return stated }
      let own = try timeline.duration()
      return own > 0 ? own : try settings.duration(ofStillWith: audio, in: content)
    }
    guard settings.time == nil else { return schedule }
    // A movie learns of its broken files before its first frame.
    _ = try stopwatch.time(.decode) { try timeline.duration() }
    if settings.duration == nil { warnings += timeline.lateViews(after: try schedule.duration()) }
    return schedule
  }
}

extension ExportSettings {
  /// Whether the file has a sound track, if there is anything to hear.
  var hasSound: Bool {
    guard case .moving(let encoder) = format.traits.encoder else { return false }
    return encoder.isVideo && time == nil && !timing.isSilent
  }

  /// A scene in which nothing moves lasts as its sound does, within what the platform takes.
  fileprivate func duration(ofStillWith audio: [Scene.Audio], in content: SceneContent)
    throws(RenderError) -> Double
  {
    var last: Double?
    for (index, own) in audio.enumerated() where hasSound && !own.loops {
      let length = try content.sound(of: own, at: index).duration
      last = max(last ?? 0, own.beginTime + min(own.end ?? length, length) - own.start)
    }
    return last?.clamped(to: timing.lengths) ?? timing.stillSeconds
  }
}
