/// The circumstances that choose among a catalog's images, a file's strings and the sizes of text.
package struct Traits: Hashable, Sendable {
  /// Without a device, the idiom and the size classes are an upright iPhone's.
  package var device: Scene.Device?
  package var appearance = Appearance.light
  /// The pixels to the point that an image should have. The default asks for the sharpest.
  package var scale = Double.infinity
  /// A BCP 47 tag.
  package var locale: String?
  package var contentSize = ContentSize.large
  package var direction = LayoutDirection.leftToRight

  package init(device: Scene.Device? = nil) { self.device = device }

  /// The one of some language tags that iOS would choose for the locale.
  package func bestLanguage(among tags: [String]) -> String? {
    guard let wanted = locale.map(LanguageTag.init) else { return nil }
    let related = tags.sorted().map { (name: $0, tag: LanguageTag($0)) }.filter {
      $0.tag.language == wanted.language && $0.tag.script == wanted.script
    }
    let best = related.first { $0.tag == wanted } ?? related.first { $0.tag.region == nil }
    return (best ?? related.first)?.name
  }
}

/// The parts of a tag such as `pt-BR` or `zh_Hant`, in small letters.
package struct LanguageTag: Equatable {
  let language: String
  let script, region: String?

  private static let rightToLeft: Set = [
    "ar", "he", "fa", "ur", "ps", "yi", "ug", "dv", "ckb", "sd",
  ]
  private static let olderCodes = ["iw": "he", "no": "nb", "in": "id", "english": "en"]

  package init(_ text: String) {
    let parts = text.lowercased().split { $0 == "-" || $0 == "_" }.map(String.init)
    language = parts.first.map { Self.olderCodes[$0] ?? $0 } ?? ""
    region = parts.dropFirst().first { (2...3).contains($0.count) }
    let implied = ["tw", "hk", "mo"].contains(region) ? "hant" : "hans"
    script = parts.dropFirst().first { $0.count == 4 } ?? (language == "zh" ? implied : nil)
  }

  package var direction: LayoutDirection {
    script.map { $0 == "arab" || $0 == "hebr" } ?? Self.rightToLeft.contains(language)
      ? .rightToLeft : .leftToRight
  }

  /// Whether a text has the form of a tag, which also makes it safe as a folder's name.
  package static func isWellFormed(_ text: String) -> Bool {
    let parts = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }
    return parts.count <= 6 && (2...3).contains(parts[0].count)
      && parts.allSatisfy { part in
        (1...8).contains(part.count)
          && part.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
      }
  }
}
