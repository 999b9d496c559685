import ViewRaster

extension PackPlatform {
  /// The asset catalog of Xcode's Sticker Pack App.
  static let iMessage = PackPlatform(
    name: "imessage", title: "iMessage", preset: .iMessage, animatedPreset: .iMessageAnimated,
    stickerCounts: 1...1000,
    emojiCounts: nil, longestAccessibilityText: 150, manifest: stickerFolder + "/Contents.json"
  ) { pack, earlier throws(RenderError) in
    let side = pack.stickers.map(\.export.width).max() ?? 0
    let old = earlier?["stickers"].items.compactMap(\.["filename"].text) ?? []
    return PackContent(
      files: try stickerFiles(of: pack) + iconFiles(of: pack) + [contents(of: ".", [:])],
      manifest: info.adding([
        "properties": ["grid-size": side <= 300 ? "small" : side <= 408 ? "regular" : "large"],
        "stickers": .array(pack.stickers.map { ["filename": "\($0.stem).sticker"] }),
      ]),
      earlierFiles: old.flatMap { own in
        let pictures = ["png", "gif", "jpg"].map { "\(own.withoutExtension).\($0)" }
        return (pictures + ["Contents.json"]).map { "\(stickerFolder)/\(own)/\($0)" }
      })
  }

  private static let stickerFolder = "Sticker Pack.stickerpack"
  private static let info: JSONValue = ["info": ["author": "xcode", "version": 1]]

  /// Each icon has a size in points, and a scale.
  private static let icons = [
    ("iphone", 29, 29, 2), ("iphone", 29, 29, 3), ("iphone", 60, 45, 2), ("iphone", 60, 45, 3),
    ("ipad", 29, 29, 2), ("ipad", 67, 50, 2), ("ipad", 74, 55, 2),
    ("universal", 27, 20, 2), ("universal", 27, 20, 3), ("universal", 32, 24, 2),
    ("universal", 32, 24, 3), ("ios-marketing", 1024, 1024, 1), ("ios-marketing", 1024, 768, 1),
  ]

  private static func stickerFiles(of pack: Pack) -> [PackFile] {
    pack.stickers.flatMap { sticker in
      let own = "\(stickerFolder)/\(sticker.stem).sticker"
      let label = sticker.accessibilityText.map { ["accessibility-label": JSONValue.string($0)] }
      let properties = JSONValue.object(["filename": .string(sticker.file)]).adding(label ?? [:])
      return [
        PackFile("\(own)/\(sticker.file)", sticker.export),
        contents(of: own, ["properties": properties]),
      ]
    }
  }

  private static func iconFiles(of pack: Pack) throws(RenderError) -> [PackFile] {
    let folder = "iMessage App Icon.stickersiconset"
    var files: [PackFile] = []
    var images: [JSONValue] = []
    for (idiom, width, height, scale) in icons {
      let name = "\(idiom)-\(width)x\(height)@\(scale)x.png"
      // The App Store takes no icon with transparency.
      let icon = try pack.icon(
        width: width * scale, height: height * scale, format: .png, on: .white)
      files.append(PackFile("\(folder)/\(name)", icon))
      let image: JSONValue = [
        "filename": .string(name), "idiom": .string(idiom), "size": "\(width)x\(height)",
        "scale": "\(scale)x",
      ]
      let isShared = idiom == "universal" || height == 768
      images.append(image.adding(isShared ? ["platform": "ios"] : [:]))
    }
    return files + [contents(of: folder, ["images": .array(images)])]
  }

  private static func contents(of folder: String, _ members: [String: JSONValue]) -> PackFile {
    PackFile(folder + "/Contents.json", json: info.adding(members))
  }
}
