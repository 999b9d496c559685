import ViewRaster

extension PackPlatform {
  /// The `assets` folder of WhatsApp's sample app.
  static let whatsApp = PackPlatform(
    name: "whatsapp", title: "WhatsApp", preset: .whatsApp, animatedPreset: .whatsAppAnimated,
    stickerCounts: 3...30,
    emojiCounts: 1...3, longestName: 128, longestAuthor: 128, longestAccessibilityText: 125,
    longestAnimatedText: 255, takesMixture: false
  ) { pack throws(RenderError) in
    let tray = try pack.icon(width: 96, height: 96, format: .png, maxBytes: 50 << 10)
    let stickers: [JSONValue] = pack.stickers.map { sticker in
      let entry: JSONValue = [
        "image_file": .string(sticker.file), "emojis": JSONValue(sticker.emojis),
      ]
      return entry.adding(
        sticker.accessibilityText.map { ["accessibility_text": .string($0)] } ?? [:])
    }
    let entry: JSONValue = [
      "identifier": .string(pack.identifier), "name": .string(pack.name),
      "publisher": .string(pack.author), "tray_image_file": "tray.png",
      "image_data_version": .string(pack.version),
      "animated_sticker_pack": .bool(pack.stickers[0].moves),
      "stickers": .array(stickers),
    ]
    return pack.stickers.map { PackFile("\(pack.identifier)/\($0.file)", $0.export) } + [
      PackFile("\(pack.identifier)/tray.png", tray),
      PackFile("contents.json", json: ["sticker_packs": [entry]]),
    ]
  }

  /// The files, and the parameters of the Bot API's `createNewStickerSet`.
  static let telegram = PackPlatform(
    name: "telegram", title: "Telegram", preset: .telegram, animatedPreset: .telegramVideo,
    stickerCounts: 1...120,
    emojiCounts: 1...20, longestName: 64
  ) { pack throws(RenderError) in
    let thumbnail = try pack.icon(width: 100, height: 100, format: .webp, maxBytes: 128_000)
    let stickers: [JSONValue] = pack.stickers.map {
      [
        "sticker": "attach://\($0.file)", "format": $0.moves ? "video" : "static",
        "emoji_list": JSONValue($0.emojis),
      ]
    }
    let manifest: JSONValue = [
      "name": .string(pack.identifier), "title": .string(pack.name), "sticker_type": "regular",
      "thumbnail": "attach://thumbnail.webp", "stickers": .array(stickers),
    ]
    return pack.stickers.map { PackFile($0.file, $0.export) } + [
      PackFile("thumbnail.webp", thumbnail), PackFile("manifest.json", json: manifest),
    ]
  }

  /// The files for Signal Desktop's sticker creator, and the manifest that signal-cli uploads.
  static let signal = PackPlatform(
    name: "signal", title: "Signal", preset: .signal, animatedPreset: .signalAnimated,
    stickerCounts: 1...200, emojiCounts: 1...1
  ) { pack throws(RenderError) in
    let cover = try pack.icon(width: 512, height: 512, format: .webp, maxBytes: 300_000)
    func entry(_ file: String, _ export: Export, emoji: String?) -> JSONValue {
      [
        "file": .string(file), "contentType": .string(export.format.mediaType),
        "emoji": JSONValue(emoji),
      ]
    }
    let manifest: JSONValue = [
      "title": .string(pack.name), "author": .string(pack.author),
      "cover": entry("cover.webp", cover, emoji: pack.stickers.first?.emojis.first),
      "stickers": .array(pack.stickers.map { entry($0.file, $0.export, emoji: $0.emojis.first) }),
    ]
    return pack.stickers.map { PackFile($0.file, $0.export) } + [
      PackFile("cover.webp", cover), PackFile("manifest.json", json: manifest),
    ]
  }
}
