/// The options that give a file which one platform accepts.
public struct Preset: Hashable, Sendable, CaseIterable {
  /// The name, as `--preset` takes it.
  public let name: String
  /// The size of the output, in pixels.
  package var width, height, longestSide: Int?
  /// How the picture meets that size.
  package var fit: ExportOptions.Fit?
  /// The first is the one to use.
  package let acceptedFormats: [ImageFormat]
  let acceptedSizes: Sizes
  /// The largest file that the platform takes.
  package let maxBytes: Int
  /// Whether transparent edges are cut away.
  package var trims = true
  /// The edge that the platform recommends.
  package var outline: Outline?
  /// The room that the platform wants around the picture, in pixels.
  package var margin: Int?
  /// `timing` is set for a preset whose files move.
  package var timing: Timing?

  var options: ExportOptions {
    var options = ExportOptions(preset: self, format: acceptedFormats.first)
    (options.width, options.height, options.longestSide) = (width, height, longestSide)
    (options.fit, options.maxBytes) = (fit, maxBytes)
    (options.trims, options.outline, options.margin) = (trims, outline, margin)
    return options
  }

  /// A full-screen story.
  public static let story = Preset(
    name: "story", width: 1080, height: 1920, fit: .cover, acceptedFormats: [.jpeg, .png],
    acceptedSizes: .any, maxBytes: 8_000_000, trims: false)
  /// A WhatsApp sticker.
  public static let whatsApp = Preset(
    name: "whatsapp", width: 512, height: 512, acceptedFormats: [.webp],
    acceptedSizes: .square(512...512), maxBytes: 100_000, outline: Outline(width: 8), margin: 16)
  /// A Telegram sticker.
  public static let telegram = Preset(
    name: "telegram", longestSide: 512, acceptedFormats: [.webp, .png],
    acceptedSizes: .longerSide(512), maxBytes: 512_000)
  /// A Signal sticker.
  public static let signal = Preset(
    name: "signal", width: 512, height: 512, acceptedFormats: [.webp, .png],
    acceptedSizes: .square(1...512), maxBytes: 300_000, margin: 16)
  /// A small iMessage sticker.
  public static let iMessageSmall = sticker(forMessages: "imessage-small", side: 300)
  /// A regular iMessage sticker.
  public static let iMessage = sticker(forMessages: "imessage", side: 408)
  /// A large iMessage sticker.
  public static let iMessageLarge = sticker(forMessages: "imessage-large", side: 618)
  /// A Discord sticker.
  public static let discord = Preset(
    name: "discord", width: 320, height: 320, acceptedFormats: [.png],
    acceptedSizes: .square(320...320), maxBytes: 512_000)

  private static func sticker(forMessages name: String, side: Int) -> Preset {
    Preset(
      name: name, width: side, height: side, acceptedFormats: [.png, .jpeg],
      acceptedSizes: .eachSide(300...618), maxBytes: 499_999)
  }

  /// Every preset.
  public static let allCases: [Preset] = [
    .story, .whatsApp, .telegram, .signal, .iMessageSmall, .iMessage, .iMessageLarge, .discord,
    .storyVideo, .whatsAppAnimated, .telegramVideo, .signalAnimated, .iMessageAnimated,
    .discordAnimated, .slackAnimated,
  ]
}

extension Preset {
  /// Finds a preset by its name.
  public init?(name: String) {
    guard let preset = Self.allCases.first(where: { $0.name.foldedName == name.foldedName }) else {
      return nil
    }
    self = preset
  }
}
