import ViewTree

extension Text {
  /// The language, as Pango may be given it.
  var languageTag: String {
    let tag = (language ?? "").prefix(100).filter {
      $0.isASCII && ($0.isLetter || $0 == "-" || $0 == "_")
    }
    return tag.isEmpty ? "und" : String(tag.prefix(16))
  }

  /// The families for what the chosen font lacks, with commas between.
  var fallbackFamilies: String {
    let isNastaliq = tags.first == "ur" || tags.contains("aran")
    return "\(FontChooser.defaultFamily),Noto Sans,Noto Sans CJK \(hanRegion)"
      + (isNastaliq ? ",Noto Nastaliq Urdu" : "")
  }

  private var tags: [Substring] {
    (language ?? "").prefix(100).lowercased().split { $0 == "-" || $0 == "_" }
  }

  /// Which of Noto's regional forms Han characters take. Without a language, kana means Japanese.
  private var hanRegion: String {
    let tags = tags
    switch tags.first {
    case "ja": return "JP"
    case "ko": return "KR"
    case "zh", "yue":
      if tags.contains("hans") { return "SC" }
      if tags.contains("hk") || tags.contains("mo") || tags[0] == "yue" { return "HK" }
      return tags.contains("hant") || tags.contains("tw") ? "TC" : "SC"
    default:
      let scalars = runs.lazy.flatMap(\.text.unicodeScalars)
      return scalars.contains { (0x3041...0x30FF).contains($0.value) } ? "JP" : "SC"
    }
  }
}
