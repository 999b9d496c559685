import Budgeting
import FileAccess
import ViewTree

/// Measures and lays out the text of one render context. It is made for the first text, so a scene
/// with none loads no font.
package final class Typesetter {
  private let fonts: FontChooser

  /// `fonts` are the scene's own, with what messages call them.
  package init(fonts: [(name: String, bytes: FileBytes)], budget: Budget) throws(RenderError) {
    try requireTextLibraries()
    guard !FontCatalog.standard.faces(of: FontChooser.defaultFamily).isEmpty else {
      let packages = "fonts-inter, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji"
      throw RenderError(.system, "text needs the fonts of " + packages)
    }
    self.fonts = try FontChooser(fonts: fonts, budget: budget)
  }

  /// Reads the lists of fonts now, and gives the files in them.
  package static func loadFontFiles() -> [String] {
    guard (try? requireTextLibraries()) != nil else { return [] }
    return Array(Set((FontCatalog.standard.faces + FontCatalog.installed.faces).map(\.path)))
  }

  /// Whether a text has named a font of the machine's, which all later text may then fall back to.
  package var hasAddedInstalledFonts: Bool { !fonts.named.isEmpty }

  /// The room that text takes, wrapped at a width if there is one.
  package func measure(_ text: Text, width: Double?, budget: Budget) throws(RenderError)
    -> TextMetrics
  {
    let shaper = try shaper(for: text, budget: budget)
    let scale = 1 / shaper.unitsPerPoint
    let block = try LineBreaker(text, shaper: shaper).block(
      width: width.map { $0 / scale })
    return TextMetrics(
      size: Size(width: min(block.width * scale, width ?? .infinity), height: block.height * scale),
      firstBaseline: (block.lines.first?.baseline ?? 0) * scale,
      lastBaseline: (block.lines.last?.baseline ?? 0) * scale)
  }

  /// Glyphs far outside `visible` are left out.
  package func layOut(
    _ text: Text, in size: Size, visible: Rect, budget: Budget
  ) throws(RenderError) -> TextMarks {
    let shaper = try shaper(for: text, budget: budget)
    let breaker = try LineBreaker(text, shaper: shaper)
    let block = try breaker.block(in: size * shaper.unitsPerPoint)
    var marks = try TextMarks(
      block, of: text, shaper: shaper, in: size, visible: visible, budget: budget)
    let aboutFonts = Set(try choices(for: text, budget: budget).compactMap(\.warning)).sorted()
      .prefix(20)
    marks.warnings = aboutFonts + warningsAboutGlyphs(in: marks)
    marks.warnings += breaker.warnings + block.warnings
    return marks
  }

  private func warningsAboutGlyphs(in marks: TextMarks) -> [String] {
    let undrawn = marks.glyphFaults.sorted().map {
      "a glyph cannot be drawn, because \($0)" + fonts.loadedFamilies
    }
    let missing = marks.missingCharacters.sorted()
    guard !missing.isEmpty else { return undrawn }
    let names = missing.prefix(8).map { scalar in
      let digits = String(scalar.value, radix: 16, uppercase: true)
      let padding = String(repeating: "0", count: max(0, 4 - digits.count))
      return "U+\(padding)\(digits) \(String(scalar).quoted)"
    }
    let list = names.joined(separator: ", ") + (missing.count > 8 ? " and others" : "")
    return undrawn + ["no font has a glyph for " + list + fonts.loadedFamilies]
  }

  private func choices(for text: Text, budget: Budget) throws(RenderError) -> [FontChoice] {
    try text.runs.map { run throws(RenderError) in
      try fonts.choice(for: run.font ?? text.font, budget: budget)
    }
  }

  private func shaper(for text: Text, budget: Budget) throws(RenderError) -> Shaper {
    // Choosing may replace the map, so it comes first.
    let choices = try choices(for: text, budget: budget)
    let fallback =
      "\(FontChooser.defaultFamily),Noto Sans,Noto Sans CJK \(Self.hanRegion(of: text))"
    return try Shaper(
      text, choices: choices, fallback: fallback, map: fonts.map, budget: budget)
  }

  /// Which of Noto's regional forms Han characters take. Without a language, kana means Japanese.
  private static func hanRegion(of text: Text) -> String {
    let tags = (text.language ?? "").lowercased().split { $0 == "-" || $0 == "_" }
    switch tags.first {
    case "ja": return "JP"
    case "ko": return "KR"
    case "zh", "yue":
      if tags.contains("hans") { return "SC" }
      if tags.contains("hk") || tags.contains("mo") || tags[0] == "yue" { return "HK" }
      return tags.contains("hant") || tags.contains("tw") ? "TC" : "SC"
    default:
      let scalars = text.runs.lazy.flatMap(\.text.unicodeScalars)
      return scalars.contains { (0x3041...0x30FF).contains($0.value) } ? "JP" : "SC"
    }
  }
}
