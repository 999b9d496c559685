import Codecs
import Pixels

/// A file format that exports can have. Later releases may add formats.
public enum ImageFormat: String, CaseIterable, Sendable {
  /// A lossless still, with alpha.
  case png
  /// A lossy still, matted on white.
  case jpeg
  /// A still with alpha: lossy, or lossless at quality 100.
  case webp
  /// An animation with 255 colours and no partial alpha.
  case gif
  /// A lossless animation, with alpha.
  case apng
  /// An animation with alpha: lossy, or lossless at quality 100.
  case animatedWebP = "animated-webp"
  /// VP9 with alpha, and Opus. It needs the program ffmpeg.
  case webm
  /// H.264 matted on white, and AAC. It needs the program ffmpeg.
  case mp4

  enum Encoder {
    case still(StillEncoder)
    case moving(MovieEncoder)
  }

  /// `title` is what messages call the format.
  var traits: (title: String, mediaType: String, fileExtension: String, encoder: Encoder) {
    switch self {
    case .png: ("PNG", "image/png", "png", .still(.png))
    case .jpeg: ("JPEG", "image/jpeg", "jpg", .still(.jpeg))
    case .webp: ("WebP", "image/webp", "webp", .still(.webP))
    case .gif: ("GIF", "image/gif", "gif", .moving(.gif))
    case .apng: ("APNG", "image/apng", "png", .moving(.apng))
    case .animatedWebP: ("WebP", "image/webp", "webp", .moving(.webP))
    case .webm: ("WebM", "video/webm", "webm", .moving(.webm))
    case .mp4: ("MP4", "video/mp4", "mp4", .moving(.mp4))
    }
  }

  /// The media type, such as `image/png`.
  public var mediaType: String { traits.mediaType }
  /// The usual file extension, without its dot.
  public var fileExtension: String { traits.fileExtension }
  /// Whether the format holds all frames of a scene.
  public var isAnimated: Bool { if case .moving = traits.encoder { true } else { false } }

  /// The most pixels along a side, where the format has a limit below ours.
  var longestSide: Int? {
    fileExtension == "webp" ? Bitmap.longestWebPSide : [.webm, .mp4].contains(self) ? 16_384 : nil
  }

  /// The format that moves and has the same file extension, if there is one; or else this one.
  var animated: ImageFormat {
    Self.allCases.first { $0.isAnimated && $0.fileExtension == fileExtension } ?? self
  }

  /// Whether it can say that its colours are Display P3.
  var hasColorProfile: Bool { ![.gif, .webm, .mp4].contains(self) }

  /// Finds a format by its name or its file extension, in any letter case.
  public init?(name: String) {
    let name = name.lowercased()
    guard
      let format = Self.allCases.first(where: { $0.rawValue == name || $0.fileExtension == name })
    else { return nil }
    self = format
  }
}
