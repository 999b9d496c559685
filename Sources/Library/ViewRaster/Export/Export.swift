import FileAccess

/// A scene as an image or a video file.
public struct Export: Sendable {
  /// The file's content.
  public let bytes: [UInt8]
  /// The file's format.
  public let format: ImageFormat
  /// The size, in pixels.
  public let width, height: Int
  /// The number of frames, which is 1 for a still.
  public let frameCount: Int
  /// The seconds that it plays for, which is 0 for a still.
  public let duration: Double
  /// What reading, layout, drawing and encoding had to warn about.
  public internal(set) var warnings: [Diagnostic] = []
  /// What a batch's summary should say of it.
  package var topics: Set<Diagnostic.Topic> = []
  /// How long each step took.
  package var durations: [Stage: Duration] = [:]
  /// How often it plays; 0 is for ever.
  let plays: Int

  init(_ file: EncodedFile, format: ImageFormat, plays: Int) {
    bytes = file.bytes
    width = file.bounds.width
    height = file.bounds.height
    frameCount = file.frameCount
    duration = file.duration
    self.format = format
    self.plays = plays
  }

  /// Writes the file whole or not at all: a failure leaves an existing file as it was.
  public func write(toFile path: String) throws(RenderError) { try Output.write(bytes, to: path) }
}
