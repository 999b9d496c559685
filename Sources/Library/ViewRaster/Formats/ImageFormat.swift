import Codecs
import Pixels

/// A file format that exports can have. Later releases may add formats.
public struct ImageFormat: Hashable, Sendable, CaseIterable {
  /// The format's name, as `--format` takes it.
  public let rawValue: String
  /// The media type, such as `image/png`.
  public let mediaType: String
  /// The usual file extension, without its dot.
  public let fileExtension: String
  /// What messages call it.
  let title: String
  /// In pixels, if the format has a limit below ours.
  var longestSide: Int?
  let encoder: Encoder

  enum Encoder {
    case still(StillEncoder)
    case moving(MovieEncoder)
  }

  /// Whether it holds all frames of a scene.
  public var isAnimated: Bool { if case .moving = encoder { true } else { false } }

  /// Lossless, with alpha.
  public static let png = ImageFormat(
    rawValue: "png", mediaType: "image/png", fileExtension: "png", title: "PNG",
    encoder: .still(.png)
  )
  /// Lossy, and matted on white.
  public static let jpeg = ImageFormat(
    rawValue: "jpeg", mediaType: "image/jpeg", fileExtension: "jpg", title: "JPEG",
    encoder: .still(.jpeg))
  /// With alpha; lossy, or lossless at quality 100.
  public static let webp = ImageFormat(
    rawValue: "webp", mediaType: "image/webp", fileExtension: "webp", title: "WebP",
    longestSide: Bitmap.longestWebPSide, encoder: .still(.webP))
  /// Animated, with 255 colours and no partial alpha.
  public static let gif = ImageFormat(
    rawValue: "gif", mediaType: "image/gif", fileExtension: "gif", title: "GIF",
    encoder: .moving(.gif))
  /// Animated and lossless, with alpha.
  public static let apng = ImageFormat(
    rawValue: "apng", mediaType: "image/apng", fileExtension: "png", title: "APNG",
    encoder: .moving(.apng))
  /// Animated, with alpha; lossy, or lossless at quality 100.
  public static let animatedWebP = ImageFormat(
    rawValue: "animated-webp", mediaType: "image/webp", fileExtension: "webp", title: "WebP",
    longestSide: Bitmap.longestWebPSide, encoder: .moving(.webP))
  /// VP9 with alpha, and Opus. It needs the program ffmpeg.
  public static let webm = ImageFormat(
    rawValue: "webm", mediaType: "video/webm", fileExtension: "webm", title: "WebM",
    longestSide: 16_384, encoder: .moving(.webm))
  /// H.264 matted on white, and AAC. It needs the program ffmpeg.
  public static let mp4 = ImageFormat(
    rawValue: "mp4", mediaType: "video/mp4", fileExtension: "mp4", title: "MP4",
    longestSide: 16_384,
    encoder: .moving(.mp4))
  /// Every format.
  public static let allCases: [ImageFormat] = [
    .png, .jpeg, .webp, .gif, .apng, .animatedWebP, .webm, .mp4,
  ]

  /// The format that moves and has the same file extension, if there is one; or else this one.
  var animated: ImageFormat {
    Self.allCases.first { $0.isAnimated && $0.fileExtension == fileExtension } ?? self
  }

  /// Whether it can say that its colours are Display P3.
  var hasColorProfile: Bool { ![.gif, .webm, .mp4].contains(self) }

  /// Whether two formats are the same one.
  public static func == (a: ImageFormat, b: ImageFormat) -> Bool { a.rawValue == b.rawValue }

  /// Hashes the name.
  public func hash(into hasher: inout Hasher) { hasher.combine(rawValue) }
}

extension ImageFormat {
  /// Finds a format by its name or its file extension, in any letter case.
  public init?(name: String) {
    let name = name.lowercased()
    guard
      let format = Self.allCases.first(where: { $0.rawValue == name || $0.fileExtension == name })
    else {
      return nil
    }
    self = format
  }
}
