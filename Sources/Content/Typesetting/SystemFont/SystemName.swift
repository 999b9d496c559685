import ViewTree

/// A name of the phone's own font, such as `system`, `SF Pro Text` or `.SFUI-Semibold`.
struct SystemName {
  let design: Font.Design
  let weight: Font.Weight
  let isItalic: Bool

  private static let generic = ["system", "default", "systemui", "sansserif"]
  /// The longer of two that start alike comes first.
  private static let families: [(stem: String, design: Font.Design)] = [
    ("sfprorounded", .rounded), ("sfuirounded", .rounded), ("applesystemuifontrounded", .rounded),
    ("sfmono", .monospaced), ("sfuimono", .monospaced),
    ("applesystemuifontmonospaced", .monospaced), ("applesystemuifontserif", .serif),
    ("newyork", .serif), ("sfprotext", .default), ("sfprodisplay", .default), ("sfpro", .default),
    ("sfuitext", .default), ("sfuidisplay", .default), ("sfui", .default),
    ("sfnstext", .default), ("sfnsdisplay", .default), ("sfns", .default),
    ("sanfrancisco", .default), ("applesystemuifont", .default), ("applesystem", .default),
    ("systemfont", .default),
  ]

  /// Gives nil for any other font.
  init?(of font: Font) {
    let name = font.family.foldedName.drop { $0 == "." }
    let apples = Self.families.first { name.hasPrefix($0.stem) }
    guard apples != nil || Self.generic.contains(String(name)) else { return nil }
    var style = name.dropFirst(apples?.stem.count ?? name.count)
    let leans = style.hasSuffix("italic")
    if leans { style.removeLast(6) }
    let named = Font.weightNames.first { $0.key.lowercased() == style }?.value
    guard named != nil || style.isEmpty else { return nil }
    design = font.design == .default ? apples?.design ?? .default : font.design
    weight = named ?? font.weight
    isItalic = leans || font.isItalic
  }

  /// The families that the real font has, the best for a size first.
  func realFamilies(isLarge: Bool) -> [String] {
    switch design {
    case .rounded: return ["SF Pro Rounded"]
    case .serif: return ["New York"]
    case .monospaced: return ["SF Mono"]
    default:
      let cuts = isLarge ? [" Display", "", " Text"] : [" Text", "", " Display"]
      return cuts.flatMap { ["SF Pro" + $0, "SF UI" + $0] }
    }
  }
}
