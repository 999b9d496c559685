import FileAccess

/// A file format that exports can have. Later releases may add formats.
public struct ImageFormat: Hashable, Sendable, CaseIterable {
  /// The format's name, as `--format` takes it.
  public let rawValue: String

  /// Lossless, with alpha.
  public static let png = ImageFormat(rawValue: "png")
  /// Lossy, and matted on white.
  public static let jpeg = ImageFormat(rawValue: "jpeg")
  /// With alpha; lossy, or lossless at quality 100.
  public static let webp = ImageFormat(rawValue: "webp")
  /// Every format.
  public static let allCases: [ImageFormat] = [.png, .jpeg, .webp]

  /// The media type, such as `image/png`.
  public var mediaType: String { "image/" + rawValue }
  /// The usual file extension, without its dot.
  public var fileExtension: String { self == .jpeg ? "jpg" : rawValue }
}

extension ImageFormat {
  /// Finds a format by its name or its file extension, in any letter case.
  public init?(name: String) {
    guard let format = Self.allCases.first(where: { [$0.rawValue, $0.fileExtension].contains(name.lowercased()) })
    else { return nil }
    self = format
  }
}
