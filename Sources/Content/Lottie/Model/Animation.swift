import SceneFormat
import ViewTree

/// The top level of a Lottie file.
struct Animation {
  let size: Size
  /// Frames a second, and the frames at which it starts and ends.
  let rate, firstFrame, lastFrame: Double
  let layers: [Layer]
  private(set) var precomps: [String: [Layer]] = [:]
  private(set) var images: [String: ImageAsset] = [:]
  private(set) var fonts: [String: FontEntry] = [:]

  /// Gives nil for JSON of another kind.
  init?(_ json: JSON) throws(RenderError) {
    let slots = Dictionary(json[exactly: "slots"]?.members ?? []) { $1 }
    let top = Object(json: json, slots: slots)
    guard top["layers"].json?.isList == true, top["fr"].exists, !top["root"].exists else {
      return nil
    }
    size = Size(width: top["w"].double ?? 0, height: top["h"].double ?? 0)
    (rate, firstFrame, lastFrame) = (
      top["fr"].double ?? 0, top["ip"].double ?? 0, top["op"].double ?? 0
    )
    guard size.width > 0, size.height > 0, rate > 0, lastFrame >= firstFrame else {
      throw RenderError(
        .scene, "expected a Lottie whose w, h and fr are above 0, and whose op is not before its ip"
      )
    }
    layers = top["layers"].list.map(Layer.init)
    for asset in top["assets"].list {
      guard let id = asset["id"].text ?? asset["id"].int.map(String.init) else { continue }
      if asset["layers"].exists { precomps[id] = asset["layers"].list.map(Layer.init) }
      images[id] = (asset.filled.json ?? asset.json).flatMap(ImageAsset.init)
    }
    for font in FontEntry.list(in: json) { fonts[font.name] = font }
  }
}

struct ImageAsset {
  let file: String
  let size: Size

  init?(_ json: JSON) {
    let asset = Object(json: json, slots: [:])
    guard let name = asset["p"].text, !name.isEmpty else { return nil }
    let isWhole = name.hasPrefix("data:") || name.firstRange(of: "://") != nil
    let folder = isWhole ? "" : asset["u"].text ?? ""
    file = folder + (folder.isEmpty || folder.hasSuffix("/") ? "" : "/") + name
    size = Size(width: max(0, asset["w"].double ?? 0), height: max(0, asset["h"].double ?? 0))
  }
}

struct FontEntry {
  let name, family, style: String
  /// The font's own file. A style sheet is none.
  let file: String?
  /// In per cent of the size.
  let ascent: Double

  static func list(in top: JSON) -> [FontEntry] {
    Object(json: top, slots: [:])["fonts"]["list"].list.map { font in
      let path = font["fPath"].text ?? ""
      let isFile =
        path.hasPrefix("data:")
        || [".ttf", ".otf", ".woff", ".woff2"].contains(where: path.lowercased().hasSuffix)
      return FontEntry(
        name: font["fName"].text ?? "", family: font["fFamily"].text ?? "",
        style: font["fStyle"].text ?? "", file: isFile ? path : nil,
        ascent: font["ascent"].double ?? 75)
    }
  }
}
