import ViewTree

/// An open font whose letters are as wide as those of one that iOS ships.
struct MetricTwin: Hashable {
  let family: String
  /// The original's room above and below the baseline on iOS, in ems.
  let ascent, descent: Double

  /// The longer of two names that start alike comes first.
  private static let all: KeyValuePairs<String, MetricTwin> = [
    "helveticaneuecondensed": MetricTwin("TeX Gyre Heros Cn", 0.961, 0.221),
    "helveticaneue": MetricTwin("TeX Gyre Heros", 0.952, 0.213),
    "helvetica": MetricTwin("TeX Gyre Heros", 0.92, 0.23),
    "arial": MetricTwin("Liberation Sans", 0.905, 0.212),
    "timesnewroman": MetricTwin("Liberation Serif", 0.891, 0.216),
    "times": MetricTwin("TeX Gyre Termes", 0.9, 0.25),
    "palatino": MetricTwin("TeX Gyre Pagella", 0.823, 0.277),
    "couriernew": MetricTwin("Liberation Mono", 0.833, 0.3),
    "courier": MetricTwin("Courier Prime", 0.754, 0.246),
    "menlo": MetricTwin("Liberation Mono", 0.928, 0.236),
  ]

  private init(_ family: String, _ ascent: Double, _ descent: Double) {
    (self.family, self.ascent, self.descent) = (family, ascent, descent)
  }

  /// The twin for a family or a PostScript name, such as `Arial-BoldItalicMT`. It is nil for a
  /// relative of another design, such as Arial Rounded.
  static func choice(for font: Font) -> FontChoice? {
    let name = font.family.foldedName
    guard let (stem, twin) = all.first(where: { name.hasPrefix($0.key) }) else { return nil }
    var style = name.dropFirst(stem.count).trimmingPrefix("ps").trimmingPrefix("roman")
    if style.hasSuffix("mt") { style.removeLast(2) }
    let slant = ["italic", "oblique"].first(where: style.hasSuffix)
    style.removeLast(slant?.count ?? 0)
    let named = Font.weightNames.first { $0.key.lowercased() == style }?.value
    guard named != nil || style.isEmpty else { return nil }
    let weight = (named ?? font.weight).rawValue
    // Debian has only the regular Courier Prime.
    let family = stem == "courier" && weight >= 600 ? "Liberation Mono" : twin.family
    return FontChoice(
      family: family, weight: weight >= 600 ? 700 : 400, isItalic: font.isItalic || slant != nil,
      width: stem.hasSuffix("condensed") ? 75 : 100, isSpecial: true, twin: twin)
  }
}
