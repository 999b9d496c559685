import ViewRaster

extension PackPlatform {
  /// The `assets` folder of WhatsApp's sample app.
  static let whatsApp = PackPlatform(
    name: "whatsapp", title: "WhatsApp", preset: .whatsApp, animatedPreset: .whatsAppAnimated,
    stickerCounts: 3...30,
    emojiCounts: 1...3, longestName: 128, longestAuthor: 128, longestAccessibilityText: 125,
    longestAnimatedText: 255, takesMixture: false, manifest: "contents.json"
  ) { pack, earlier throws(RenderError) in
    // One folder holds all packs of an app. A pack that is there keeps its place and its identifier.
    guard case .array(var entries) = earlier?["sticker_packs"] ?? [] else { throw notThisPack }
    let place = entries.firstIndex { $0["name"].text == pack.name }
    let old = place.map { entries[$0] } ?? [:]
    let isTaken = entries.contains { $0["identifier"].text == pack.identifier(atMost: 128) }
    let kept = old["identifier"].text.flatMap { $0.pathSteps == [$0] && !$0.climbs ? $0 : nil }
    let folder = kept ?? pack.identifier(atMost: 128, isTaken: isTaken)
    let tray = try pack.icon(width: 96, height: 96, format: .png, maxBytes: 50 << 10)
    let stickers: [JSONValue] = pack.stickers.map { sticker in
      let entry: JSONValue = [
        "image_file": .string(sticker.file), "emojis": JSONValue(sticker.emojis),
      ]
      return entry.adding(
        sticker.accessibilityText.map { ["accessibility_text": .string($0)] } ?? [:])
    }
    let entry = old.adding([
      "identifier": .string(folder), "name": .string(pack.name), "publisher": .string(pack.author),
      "tray_image_file": "tray.png", "image_data_version": .string(pack.version),
      "animated_sticker_pack": .bool(pack.stickers[0].moves), "stickers": .array(stickers),
    ])
    if let place { entries[place] = entry } else { entries.append(entry) }
    return PackContent(
      files: pack.stickers.map { PackFile("\(folder)/\($0.file)", $0.export) }
        + [PackFile("\(folder)/tray.png", tray)],
      manifest: (earlier ?? [:]).adding(["sticker_packs": .array(entries)]),
      earlierFiles: old["stickers"].items.compactMap(\.["image_file"].text).map {
        "\(folder)/\($0)"
      })
  }

  /// The files, and the parameters of the Bot API's `createNewStickerSet`. Those of the calls that
  /// follow it stand under the calls' names.
  static let telegram = PackPlatform(
    name: "telegram", title: "Telegram", preset: .telegram, animatedPreset: .telegramVideo,
    stickerCounts: 1...120, emojiCounts: 1...20, longestName: 64, manifest: "manifest.json"
  ) { pack, earlier throws(RenderError) in
    guard earlier == nil || (earlier?["title"].text == pack.name && earlier?["name"] != .null)
    else { throw notThisPack }
    // With "_by_" and a bot's name of 32 characters, the name must fit in 64. It starts with a
    // letter.
    let prefix = pack.identifier(atMost: 28).first?.isLetter == true ? "" : "pack_"
    let name = JSONValue.string(prefix + pack.identifier(atMost: 28 - prefix.count))
    let thumbnail = try pack.icon(width: 100, height: 100, format: .webp, maxBytes: 128_000)
    let stickers: [JSONValue] = pack.stickers.map {
      [
        "sticker": "attach://\($0.file)", "format": $0.moves ? "video" : "static",
        "emoji_list": JSONValue($0.emojis),
      ]
    }
    let manifest: JSONValue = [
      "name": name, "title": .string(pack.name), "sticker_type": "regular",
      "stickers": .array(Array(stickers.prefix(50))),
      "addStickerToSet": .array(stickers.dropFirst(50).map { ["name": name, "sticker": $0] }),
      "setStickerSetThumbnail": [
        "name": name, "thumbnail": "attach://thumbnail.webp", "format": "static",
      ],
    ]
    let old = earlier.map { $0["stickers"].items + $0["addStickerToSet"].items.map(\.["sticker"]) }
    return PackContent(
      files: pack.stickers.map { PackFile($0.file, $0.export) }
        + [PackFile("thumbnail.webp", thumbnail)],
      manifest: manifest,
      earlierFiles: (old ?? []).compactMap { $0["sticker"].text?.pathSteps.last })
  }

  /// The files for Signal Desktop's sticker creator, and the manifest that signal-cli uploads.
  static let signal = PackPlatform(
    name: "signal", title: "Signal", preset: .signal, animatedPreset: .signalAnimated,
    stickerCounts: 1...200, emojiCounts: 1...1, manifest: "manifest.json"
  ) { pack, earlier throws(RenderError) in
    guard earlier == nil || (earlier?["title"].text == pack.name && earlier?["cover"] != .null)
    else { throw notThisPack }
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
    return PackContent(
      files: pack.stickers.map { PackFile($0.file, $0.export) } + [PackFile("cover.webp", cover)],
      manifest: manifest, earlierFiles: earlier?["stickers"].items.compactMap(\.["file"].text) ?? []
    )
  }

  private static let notThisPack = RenderError(
    .scene, "it lists another pack, which would be lost; choose another folder, or remove this file"
  )
}
