extension Preset {
  /// What a platform asks of a file that moves.
  package struct Timing: Hashable, Sendable {
    /// The longest that it takes.
    package var seconds: Double?
    /// The lengths and the frame rates that it takes, where a file past them is only a warning.
    var lengths = 0...Double.infinity, rates = 0...Double.infinity
    var frameCounts = 1...Int.max
    /// How far a file stays below `seconds`, for a platform that adds times up inexactly.
    var spareSeconds = 0.0
    /// How long it shows a scene in which nothing moves.
    var stillSeconds = 0.0
    var isSilent = false
    var loopsForEver = false
    var restsOnFirstFrame = false
    var takesEditList = true
  }

  /// A full-screen story as a video, with sound.
  public static let storyVideo = story.animated(
    "story-video", as: [.mp4], maxBytes: 100_000_000,
    Timing(lengths: 3...60, rates: 23...60, stillSeconds: 5, takesEditList: false))
  /// An animated WhatsApp sticker.
  public static let whatsAppAnimated = whatsApp.animated(
    "whatsapp-animated", as: [.animatedWebP], maxBytes: 500_000,
    Timing(seconds: 10, frameCounts: 2...Int.max, spareSeconds: 0.001, restsOnFirstFrame: true))
  /// A Telegram video sticker.
  public static let telegramVideo = telegram.animated(
    "telegram-video", as: [.webm], maxBytes: 256_000,
    Timing(seconds: 3, rates: 0...30, isSilent: true))
  /// An animated Signal sticker.
  public static let signalAnimated = signal.animated(
    "signal-animated", as: [.apng], maxBytes: 300_000, Timing(seconds: 3, loopsForEver: true))
  /// An animated iMessage sticker, of the regular size.
  public static let iMessageAnimated = iMessage.animated(
    "imessage-animated", as: [.apng, .gif], maxBytes: 499_999, Timing())
  /// An animated Discord sticker.
  public static let discordAnimated = discord.animated(
    "discord-animated", as: [.apng, .gif], maxBytes: 512_000, Timing(seconds: 5))
  /// An animated Slack emoji.
  public static let slackAnimated = Preset(
    name: "slack-animated", width: 128, height: 128, acceptedFormats: [.gif],
    acceptedSizes: .square(1...Limits.longestSide), maxBytes: 127_999,
    timing: Timing(frameCounts: 1...50))

  /// The same picture, as a file that moves.
  private func animated(_ name: String, as formats: [ImageFormat], maxBytes: Int, _ timing: Timing)
    -> Preset
  {
    Preset(
      name: name, width: width, height: height, longestSide: longestSide, fit: fit,
      acceptedFormats: formats, acceptedSizes: acceptedSizes, maxBytes: maxBytes, trims: trims,
      outline: outline, margin: margin, timing: timing)
  }
}
