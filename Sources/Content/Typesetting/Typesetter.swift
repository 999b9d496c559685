import FileAccess
import ViewTree

/// Measures and lays out the text of one render context. It is made for the first text, so a scene
/// with none loads no font.
package final class Typesetter {
  private let own: FontCatalog?
  /// Installed faces beyond the standard set that the scene has named.
  private var named: [FontFace] = []
  private var map: FontMap
  /// For each family as a scene writes it, the one that is used; nil if there is none.
  private var families: [String: String?] = [:]

  private static let defaultFamily = "Inter"
  private static let genericFamilies = [
    "system": defaultFamily, "systemui": defaultFamily, "sansserif": defaultFamily,
    "serif": "Noto Serif",
  ]

  /// `fonts` are the scene's own, with what messages call them.
  package init(fonts: [(name: String, bytes: FileBytes)]) throws(RenderError) {
    try requireTextLibraries()
    guard !FontCatalog.standard.faces(of: Self.defaultFamily).isEmpty else {
      throw RenderError(
        .system,
        "text needs the fonts of fonts-inter, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji"
      )
    }
    own = fonts.isEmpty ? nil : try FontCatalog(files: fonts)
    map = own == nil ? FontMap.borrow() : Self.privateMap(own: own, named: [])
  }

  deinit { if own == nil, named.isEmpty { map.giveBack() } }

  /// Whether a text has named a font of the machine's, which all later text may then fall back to.
  package var hasAddedInstalledFonts: Bool { !named.isEmpty }

  /// The room that text takes, wrapped at a width if there is one.
  package func measure(_ text: Text, width: Double?, deadline: Deadline) throws(RenderError)
    -> TextMetrics
  {
    let shaper = try shaper(for: text, deadline: deadline)
    let scale = 1 / shaper.unitsPerPoint
    let block = try LineBreaker(text, shaper: shaper, deadline: deadline).block(
      width: width.map { $0 / scale })
    return TextMetrics(
      size: Size(width: min(block.width * scale, width ?? .infinity), height: block.height * scale),
      firstBaseline: (block.lines.first?.baseline ?? 0) * scale,
      lastBaseline: (block.lines.last?.baseline ?? 0) * scale
    )
  }

  /// Glyphs far outside `visible` are left out.
  package func layOut(_ text: Text, in size: Size, visible: Rect, deadline: Deadline)
    throws(RenderError) -> TextMarks
  {
    let shaper = try shaper(for: text, deadline: deadline)
    let box = Size(
      width: size.width * shaper.unitsPerPoint, height: size.height * shaper.unitsPerPoint)
    let block = try LineBreaker(text, shaper: shaper, deadline: deadline).block(in: box)
    var marks = try TextMarks(block, of: text, shaper: shaper, in: size, visible: visible)

    var warnings = Set(text.runs.map { ($0.font ?? text.font).family }).filter {
      family(named: $0) == nil
    }.sorted()
      .prefix(20).map { name in
        let guess = name.nearest(in: (own?.families ?? []) + FontCatalog.standard.families).map {
          "; did you mean \($0.quoted)?"
        }
        return "no font has the family \(name.quoted), so \(Self.defaultFamily) is used"
          + (guess ?? "")
      }
    let missing = Set(marks.missingCharacters).sorted()
    if !missing.isEmpty {
      let names = missing.prefix(8).map { scalar in
        let digits = String(scalar.value, radix: 16, uppercase: true)
        return "U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits + " "
          + String(scalar).quoted
      }
      warnings.append(
        "no font has a glyph for " + names.joined(separator: ", ")
          + (missing.count > 8 ? " and others" : ""))
    }
    marks.warnings = warnings
    return marks
  }

  private func shaper(for text: Text, deadline: Deadline) throws(RenderError) -> Shaper {
    let fallback = "\(Self.defaultFamily),Noto Sans,Noto Sans CJK \(Self.hanRegion(of: text))"
    let lists = text.runs.map {
      (family(named: ($0.font ?? text.font).family) ?? Self.defaultFamily) + "," + fallback
    }
    return try Shaper(text, families: lists, map: map, deadline: deadline)
  }

  /// Only names that a font file gave reach Pango, which would read a comma in a scene's as a list.
  private func family(named name: String) -> String? {
    if let known = families[name] { return known }
    func spelling(in faces: [FontFace]) -> String? {
      faces.first?.families.first { $0.foldedName == name.foldedName }
    }
    var found =
      spelling(in: (own?.faces(of: name) ?? []) + FontCatalog.standard.faces(of: name))
      ?? Self.genericFamilies[name.foldedName]
    if found == nil, case let installed = FontCatalog.installed.faces(of: name), !installed.isEmpty
    {
      if own == nil, named.isEmpty { map.giveBack() }
      named += installed
      map = Self.privateMap(own: own, named: named)
      found = spelling(in: installed)
    }
    families[name] = .some(found)
    return found
  }

  /// A scene's font hides a standard one of the same family.
  private static func privateMap(own: FontCatalog?, named: [FontFace]) -> FontMap {
    let standard = FontCatalog.standard.faces.filter {
      own?.faces(of: $0.families.first ?? "").isEmpty ?? true
    }
    return FontMap(faces: standard + (own?.faces ?? []) + named, owner: own)
  }

  /// Which of Noto's regional forms Han characters take. Without a language, kana means Japanese.
  private static func hanRegion(of text: Text) -> String {
    let tags = (text.language ?? "").lowercased().split { $0 == "-" || $0 == "_" }
    switch tags.first {
    case "ja": return "JP"
    case "ko": return "KR"
    case "zh", "yue":
      if tags.contains("hans") { return "SC" }
      return tags.contains("hk") || tags.contains("mo") || tags[0] == "yue"
        ? "HK" : tags.contains("hant") || tags.contains("tw") ? "TC" : "SC"
    default:
      return text.runs.contains {
        $0.text.unicodeScalars.contains { (0x3041...0x30FF).contains($0.value) }
      }
        ? "JP" : "SC"
    }
  }
}
