extension Image {
  /// A video file and how it plays. It is placed as its image would be.
  public struct Video: Hashable, Sendable {
    /// A path, relative to the scene file, or a `data:` URI.
    @Verbatim public var file: String
    /// The second of the file that shows at the view's time 0.
    public var start: Double
    /// The second of the file at which it stops.
    public var end: Double?
    /// Whether it plays again from `start`. If not, its last frame stays.
    public var loops: Bool
    /// Whether its sound is left out.
    public var isMuted: Bool
    /// A factor on the level of its sound.
    public var volume: Double
    /// The seconds in which its sound rises from silence, and in which it falls silent as it ends.
    public var fadeIn, fadeOut: Double

    /// Makes a video.
    public init(
      _ file: String, start: Double = 0, end: Double? = nil, loops: Bool = false,
      isMuted: Bool = false, volume: Double = 1, fadeIn: Double = 0, fadeOut: Double = 0
    ) {
      self.file = file
      (self.start, self.end, self.loops, self.isMuted) = (start, end, loops, isMuted)
      (self.volume, self.fadeIn, self.fadeOut) = (volume, fadeIn, fadeOut)
    }

    /// Its sound, if that is to be heard.
    package var audio: Scene.Audio? {
      guard !isMuted, volume > 0 else { return nil }
      return Scene.Audio(
        file, start: start, end: end, loops: loops, volume: volume, fadeIn: fadeIn, fadeOut: fadeOut
      )
    }
  }

  /// Which frame of a file that moves is to be shown.
  package struct Cue: Hashable, Sendable {
    /// `time` is in seconds of the file.
    package let time: Double
    /// Views that play one file in the same way, on the same clock, share its decoder.
    package let player: Video?
    package let clock: Int

    package init(time: Double, player: Video? = nil, clock: Int = 0) {
      (self.time, self.clock) = (time, clock)
      self.player = player.map { Video($0.file, start: $0.start, end: $0.end, loops: $0.loops) }
    }
  }

  /// Makes an image that shows a video.
  public init(video: Video, contentMode: ContentMode = .scaleToFill) {
    self.init("", contentMode: contentMode)
    self.video = video
  }

  /// The file that is shown, unless it is missing.
  package var file: String { video?.file ?? source }

  /// The view's key that names that file, for messages.
  package var key: String { video == nil ? "image" : "video" }

  /// `cue` is nil for a still, and for the first frame of an image outside any time.
  package var cue: Cue? { playing ?? video.map { Cue(time: $0.start, player: $0) } }
}
