import Budgeting
import FileAccess
import Pixels
import Subprocesses
import ViewTree

/// A video whose streams and frame times have been read.
///
/// ffmpeg gets it as an open file, with the demuxer named by us. So a playlist that poses as a
/// video opens nothing.
package struct VideoFile: Sendable {
  /// The containers that are read, by ffmpeg's names for them.
  package enum Container: String, Sendable {
    case mov, matroska

    /// Tells by the first bytes of a file. Nil for anything else, such as a HEIC photo.
    package init?(head: some RandomAccessCollection<UInt8>) {
      let box = String(decoding: head.dropFirst(4).prefix(4), as: UTF8.self)
      let brand = String(decoding: head.dropFirst(8).prefix(4), as: UTF8.self)
      let isPhoto = ["hei", "hev", "mif", "msf", "avif", "avis"].contains(where: brand.hasPrefix)
      if head.starts(with: [0x1A, 0x45, 0xDF, 0xA3]) {
        self = .matroska
      } else if box == "ftyp" ? !isPhoto : ["moov", "mdat", "wide", "free", "skip"].contains(box) {
        self = .mov
      } else {
        return nil
      }
    }
  }

  let file: Descriptor
  let launcher: any Launcher
  let survey: VideoSurvey
  private let container: Container

  /// Reads the streams, and refuses a video whose frames have more pixels than an image may.
  package init(
    _ file: Descriptor, container: Container, launcher: any Launcher, limits: Limits, budget: Budget
  ) throws(RenderError) {
    // Starting a tool takes about a tenth of a second.
    try budget.spend(5e7, on: .decoding)
    self.file = file
    self.container = container
    self.launcher = launcher
    let arguments =
      ["-v", "error", "-max_pixels", String(limits.imagePixels.clamped(to: 40_000_000...1 << 30))]
      + Self.input(container, atFile: 0) + VideoSurvey.arguments
    let probe = try ToolRun(.ffprobe, arguments: arguments, files: [file], launcher: launcher)
    guard let report = try probe.readAll(limit: 1000 * limits.frames + 100_000, budget: budget)
    else {
      throw RenderError(
        .limit, "it is far longer than the limit of \(limits.frames.grouped) frames")
    }
    if let failure = try probe.finish(budget: budget) { throw .broken("video", failure) }
    survey = try VideoSurvey(report: report, pixelLimit: limits.imagePixels)
  }

  /// Upright, in square pixels.
  package var size: Size { survey.toUpright.apply(to: survey.bounds.rect).size }

  /// When its frames show.
  package var playback: Playback { survey.playback }

  /// Whether its pictures have no alpha.
  package var isOpaque: Bool { !survey.samples.hasAlpha }

  package var hasSound: Bool { survey.soundStream != nil }

  /// What to decode in order to draw it at a scale. That is always all of it.
  package func window(atScale scale: Double) -> ImageWindow {
    ImageWindow(area: survey.bounds, halvings: min(Texture.halvings(forScale: scale), 2))
  }

  /// A decoder, which starts when it is first used.
  package func makePlayer() -> any Player { VideoPlayer(self) }

  /// The arguments that open it, as one of a tool's files.
  func input(atFile index: Int) -> [String] { Self.input(container, atFile: index) }

  private static func input(_ container: Container, atFile index: Int) -> [String] {
    ["-protocol_whitelist", "file", "-f", container.rawValue, "-i", ToolRun.name(ofFile: index)]
  }
}
