import ViewTree

extension Element {
  private static let metaFontSizes: [String: Double] = [
    "smallSystem": 11, "smallSystemBold": 11, "miniSystem": 9, "miniSystemBold": 9, "label": 10,
    "toolTip": 11, "cellTitle": 12, "controlContent": 12, "user": 12, "palette": 11,
  ]

  /// The font of a `fontDescription`.
  var font: Font {
    if let style = self["style"]?.trimmingPrefix("UICTFontTextStyle") {
      let name = ["Subhead": "subheadline", "Title0": "largeTitle"][style] ?? String(style)
      return Font(textStyle: Font.TextStyle(name: name) ?? .body)
    }
    let presets: [String?: Double] = ["button": 18, "label": 17, "system": 14, "small": 12]
    var font = Font(size: size("pointSize") ?? presets[self["size"]] ?? 17)
    font.weight = self["weight"].flatMap(Self.weight) ?? (self["type"] == "boldSystem" ? 700 : 400)
    font.isItalic = self["type"] == "italicSystem"
    font.name(self["name"])
    return font
  }

  /// The font of a `font` in attributed text, which has the Mac's names.
  fileprivate var attributedFont: Font {
    let meta = self["metaFont"] ?? ""
    var font = Font(size: size("size") ?? Self.metaFontSizes[meta] ?? 13)
    font.weight =
      meta.hasSuffix("Bold") ? 700 : Self.weight(String(meta.trimmingPrefix("system"))) ?? 400
    font.name(self["name"])
    return font
  }

  var lineBreakMode: Text.LineBreakMode? {
    let modes: [String?: Text.LineBreakMode] = [
      "wordWrap": .byWordWrapping, "characterWrap": .byCharWrapping, "clip": .byClipping,
      "headTruncation": .byTruncatingHead, "middleTruncation": .byTruncatingMiddle,
      "tailTruncation": .byTruncatingTail,
    ]
    return modes[self["lineBreakMode"]]
  }

  func alignment(_ key: String) -> Text.Alignment? { self[key].flatMap(Text.Alignment.init(name:)) }

  /// UIKit takes a size of 0 for 12.
  private func size(_ key: String) -> Double? { number(key).map { $0 > 0 ? $0 : 12 } }

  private static func weight(_ name: String) -> Font.Weight? {
    Font.weightNames.first { $0.key.foldedName == name.foldedName }?.value
  }
}

extension Font {
  /// The style at the end of a PostScript name is stated too, for the font that may stand in.
  fileprivate mutating func name(_ name: String?) {
    guard let name else { return }
    // Xcode's private name for the system font.
    if !name.hasPrefix(".AppleSystemUIFont") { family = name }
    var style = String(name.split(separator: "-").last ?? "").foldedName
    if let slant = ["italic", "oblique"].first(where: style.hasSuffix) {
      isItalic = true
      style.removeLast(slant.count)
    }
    let weights = Font.weightNames.filter { style.hasSuffix($0.key.foldedName) }
    weight = weights.max { $0.key.count < $1.key.count }?.value ?? weight
  }
}

extension Text {
  /// Takes the runs of an `attributedString`. The first paragraph style holds for all of it.
  mutating func take(_ attributed: Element, in project: Project) {
    let fragments = attributed.children(named: "fragment")
    let styles = fragments.map { $0.children(named: "attributes").first }
    font = styles.lazy.compactMap { $0?.child("NSFont")?.attributedFont }.first ?? font
    runs = zip(fragments, styles).map { fragment, style in
      var run = Run(fragment.string("content") ?? "", color: project.color(style?.child("NSColor")))
      run.font = (style?.child("NSFont")?.attributedFont).flatMap { $0 == font ? nil : $0 }
      run.kern = style?.number("NSKern")
      run.isUnderlined = style?.number("NSUnderline") ?? 0 != 0
      run.isStruckThrough = style?.number("NSStrikethrough") ?? 0 != 0
      run.baselineOffset = style?.number("NSBaselineOffset") ?? 0
      run.backgroundColor = project.color(style?.child("NSBackgroundColor"))
      return run
    }
    lineBreakStrategy = .none
    guard let paragraph = styles.lazy.compactMap({ $0?.child("NSParagraphStyle") }).first else {
      return
    }
    alignment = paragraph.alignment("alignment") ?? alignment
    lineSpacing = paragraph.length("lineSpacing")
    lineHeightMultiple = paragraph.length("lineHeightMultiple")
    minimumLineHeight = paragraph.length("minimumLineHeight")
    maximumLineHeight = paragraph.length("maximumLineHeight")
  }
}
