import Codecs
import FileAccess

/// A scene as an image or a video file.
public struct Export: Sendable {
  /// The file's content.
  public var bytes: [UInt8] { content.bytes }
  package let content: Encoded
  /// The file's format.
  public let format: ImageFormat
  /// The size, in pixels.
  public internal(set) var width, height: Int
  /// The number of frames, which is 1 for a still.
  public internal(set) var frameCount = 1
  /// The seconds that it plays for, which is 0 for a still.
  public internal(set) var duration: Double = 0
  /// What reading, layout, drawing and encoding had to warn about.
  public internal(set) var warnings: [Diagnostic] = []
  /// What a batch's summary should say of it.
  package var topics: Set<Diagnostic.Topic> = []
  /// The labels that do not show all of their text.
  package var cutLabels: [Diagnostic] = []
  /// How long each step took.
  package var durations: [Stage: Duration] = [:]
  /// How often it plays; 0 is for ever.
  var plays = 0
  /// The second of the scene at which the file starts, where its loop has been turned.
  package var startTime: Double?
  /// How often the painter went over the frame that it went over most.
  package var mostPaintings = 0.0

  /// Writes the file whole or not at all: a failure leaves an existing file as it was.
  public func write(toFile path: String) throws(RenderError) { try Output.write(bytes, to: path) }
}
