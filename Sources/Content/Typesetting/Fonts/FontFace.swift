import CText
import ViewTree

/// One face as Fontconfig describes it. Its catalogue owns the pattern.
struct FontFace: @unchecked Sendable {
  let pattern: OpaquePointer

  var families: [String] { strings(FC_FAMILY) }
  var postScriptName: String? { strings(FC_POSTSCRIPT_NAME).first }
  var path: String { strings(FC_FILE).first ?? "" }
  /// Its place in a collection.
  var index: Int { Int(number(FC_INDEX) ?? 0) & 0xFFFF }
  var isVariable: Bool { flag(FC_VARIABLE) }
  var isItalic: Bool { number(FC_SLANT) ?? 0 > 0 }
  /// `width` is in per cent of the normal width.
  var width: Double { number(FC_WIDTH) ?? 100 }

  /// The weights as CSS numbers them. Only a variable font has more than one.
  var weights: ClosedRange<Int> {
    var low = number(FC_WEIGHT) ?? Double(FC_WEIGHT_REGULAR)
    var high = low
    var range: OpaquePointer?
    if c.FcPatternGetRange(pattern, FC_WEIGHT, 0, &range) == FcResultMatch {
      _ = c.FcRangeGetDouble(range, &low, &high)
    }
    let ends = [low, high].map { Int(saturating: c.FcWeightToOpenTypeDouble($0).rounded()) }
      .sorted()
    return ends[0]...ends[1]
  }

  var version: String { ((number(FC_FONTVERSION) ?? 0) / 65_536).rounded(places: 3).description }

  /// A new pattern, where the file describes itself in a way that would make Fontconfig choose
  /// wrongly.
  ///
  /// Many a bold face states the regular weight, and many a medium one is a family of its own, as
  /// old Windows needed. With `offersEmoji`, a colour font is the first that is asked for an emoji.
  func correctedPattern(offersEmoji: Bool) -> OpaquePointer? {
    let families = families
    let named = families.first.flatMap(WeightedName.init)
    let style = strings(FC_STYLE).first.flatMap {
      WeightedName(" " + $0.split(separator: " ").filter { $0 != "Italic" }.joined(separator: " "))
    }
    let stated = (style ?? named)?.weight
    let weight = stated != nil && weights == 400...400 ? stated : nil
    var added = named.map { [$0.base] }?.filter { !$0.isEmpty && !families.contains($0) } ?? []
    if offersEmoji, flag(FC_COLOR) { added.append("emoji") }
    guard weight != nil || !added.isEmpty, let copy = c.FcPatternDuplicate(pattern) else {
      return nil
    }
    for family in added { _ = c.FcPatternAddString(copy, FC_FAMILY, family) }
    if let weight {
      _ = c.FcPatternDel(copy, FC_WEIGHT)
      _ = c.FcPatternAddDouble(copy, FC_WEIGHT, c.FcWeightFromOpenTypeDouble(Double(weight)))
    }
    return copy
  }

  /// A copy under another name, which Fontconfig puts after all other faces unless it is named. It
  /// is never freed.
  func reserved(as family: String, path: String) -> FontFace? {
    guard let copy = c.FcPatternDuplicate(pattern) else { return nil }
    for property in [FC_FAMILY, FC_LANG, FC_SYMBOL, FC_FILE] { _ = c.FcPatternDel(copy, property) }
    let noLanguages = c.FcLangSetCreate()
    defer { c.FcLangSetDestroy(noLanguages) }
    _ = c.FcPatternAddString(copy, FC_FAMILY, family)
    _ = c.FcPatternAddLangSet(copy, FC_LANG, noLanguages)
    _ = c.FcPatternAddBool(copy, FC_SYMBOL, 1)
    _ = c.FcPatternAddString(copy, FC_FILE, path)
    return FontFace(pattern: copy)
  }

  /// A new pattern, with the family and the style that a style sheet gives the face.
  func pattern(as alias: FontAlias) -> OpaquePointer? {
    guard let copy = c.FcPatternDuplicate(pattern) else { return nil }
    for property in [FC_FAMILY, FC_SLANT] { _ = c.FcPatternDel(copy, property) }
    _ = c.FcPatternAddString(copy, FC_FAMILY, alias.family)
    _ = c.FcPatternAddDouble(copy, FC_SLANT, alias.isItalic ? Double(FC_SLANT_ITALIC) : 0)
    if let weight = alias.weight, weights.count == 1 {
      _ = c.FcPatternDel(copy, FC_WEIGHT)
      _ = c.FcPatternAddDouble(copy, FC_WEIGHT, c.FcWeightFromOpenTypeDouble(weight))
    }
    return copy
  }

  private func flag(_ property: String) -> Bool {
    var value: FcBool = 0
    return c.FcPatternGetBool(pattern, property, 0, &value) == FcResultMatch && value != 0
  }

  private func number(_ property: String) -> Double? {
    var value = 0.0
    return c.FcPatternGetDouble(pattern, property, 0, &value) == FcResultMatch ? value : nil
  }

  private func strings(_ property: String) -> [String] {
    var values: [String] = []
    var value: UnsafeMutablePointer<FcChar8>?
    while c.FcPatternGetString(pattern, property, Int32(values.count), &value) == FcResultMatch,
      let value
    {
      values.append(String(cString: value))
    }
    return values
  }
}
