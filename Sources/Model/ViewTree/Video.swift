extension Image {
  /// A video file and how it plays. It is placed as its image would be.
  public struct Video: Hashable, Sendable {
    /// A path, relative to the scene file, or a `data:` URI.
    @Verbatim public var file: String
    /// The second of the file that shows when the scene starts.
    public var start: Double
    /// Whether it plays again from `start`. If not, its last frame stays.
    public var loops: Bool
    /// Whether its sound is left out.
    public var isMuted: Bool

    /// Makes a video.
    public init(_ file: String, start: Double = 0, loops: Bool = false, isMuted: Bool = false) {
      self.file = file
      self.start = start
      self.loops = loops
      self.isMuted = isMuted
    }
  }

  /// Which frame of a file that moves is to be shown.
  package struct Cue: Hashable, Sendable {
    /// `time` is in seconds of the file.
    package let time: Double
    /// Views that play one file in the same way share its decoder.
    package let player: Video?

    package init(time: Double, player: Video?) {
      self.time = time
      self.player = player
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
  package var cue: Cue? { (moment ?? video?.start).map { Cue(time: $0, player: video) } }
}
