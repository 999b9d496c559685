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
  let encoder: any FrameEncoder

  /// Lossless, with alpha.
  public static let png = ImageFormat(
    rawValue: "png", mediaType: "image/png", fileExtension: "png", title: "PNG", encoder: StillPNG()
  )
  /// Lossy, and matted on white.
  public static let jpeg = ImageFormat(
    rawValue: "jpeg", mediaType: "image/jpeg", fileExtension: "jpg", title: "JPEG",
    encoder: StillJPEG())
  /// With alpha; lossy, or lossless at quality 100.
  public static let webp = ImageFormat(
    rawValue: "webp", mediaType: "image/webp", fileExtension: "webp", title: "WebP",
    longestSide: Bitmap.longestWebPSide, encoder: StillWebP())
  /// Every format.
  public static let allCases: [ImageFormat] = [.png, .jpeg, .webp]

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
