import CText
import ViewTree

/// How one run is set. Lengths are in Pango's units.
struct RunStyle {
  let font: SizedFont
  /// `emojiFont` is set once the run is known to have an emoji that needs it.
  var emojiFont: SizedFont?
  /// `pointSize` is in points.
  let pointSize: Double
  let size: Double
  let baselineOffset: Double
  /// The size of its image, if it has one.
  let attachment: Size?
  /// Its OpenType features, as Pango lists them.
  let features: [String]
  /// How much room it needs above and below the line's baseline.
  let reach: (up: Double, down: Double)
  /// The room above its lines, but for the first.
  let lineGap: Double
  private let kern: Double
  private let tracking: Double

  /// Spacing would tear the letters of these apart.
  private static let joinedScripts: [hb_script_t] = [
    HB_SCRIPT_ARABIC, HB_SCRIPT_SYRIAC, HB_SCRIPT_NKO, HB_SCRIPT_MONGOLIAN, HB_SCRIPT_MANDAIC,
    HB_SCRIPT_ADLAM, HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI,
  ]

  init(_ run: Text.Run, of text: Text, font: SizedFont, unitsPerPoint: Double) {
    let asked = run.font ?? text.font
    self.font = font
    pointSize = asked.size
    size = font.size
    baselineOffset = run.baselineOffset * unitsPerPoint
    attachment = run.image == nil ? nil : (run.size ?? .zero) * unitsPerPoint
    features =
      (run.kern ?? text.kern == 0 ? ["kern=0"] : []) + asked.features.map { "\($0)=\($1)" }.sorted()
    kern = (run.kern ?? text.kern ?? 0) * unitsPerPoint
    tracking = (font.choice.systemFace?.tracking(atSize: asked.size) ?? 0) * size

    let hasSystemLines = font.choice.standsForSystem
    let ascent =
      (hasSystemLines ? SystemFace.ascent : font.choice.twin?.ascent).map { $0 * font.size } ?? font
      .primary?.ascent ?? 0
    let descent =
      (hasSystemLines ? SystemFace.descent : font.choice.twin?.descent).map { $0 * font.size }
      ?? font.primary?.descent ?? 0
    let lift = run.text.isEmpty ? 0 : baselineOffset
    reach = (
      max(ascent + max(0, lift), (attachment?.height ?? 0) + baselineOffset),
      max(descent + max(0, -lift), -baselineOffset)
    )
    lineGap = asked.leading.map { $0 * font.size - ascent - descent } ?? 0
  }

  /// The size in points that Noto's emoji are set at. On the phone the picture is a quarter larger
  /// than small text and as large as large text, and its advance is 8/7 of it.
  var emojiSize: Double {
    let picture = max(pointSize, min(1.25 * pointSize, 12 + pointSize / 2))
    // The advance is a hair more than the font has, so that rounding never adds a pixel to a label.
    let notoAdvance = 1.246
    return picture * 8 / 7 / notoAdvance
  }

  var hasSpacing: Bool { kern != 0 || tracking != 0 }

  /// Whether the character comes from a stand-in for the system font, and not from a fallback.
  func isSystem(_ scalar: StyledScalar) -> Bool {
    font.choice.standsForSystem && scalar.kind == .letter && font.primary?.has(scalar.value) == true
  }

  /// What follows a character. Nil for a mark, which goes with its letter.
  func spacing(after scalar: StyledScalar) -> Int? {
    if scalar.kind == .restOfEmoji || scalar.value.script == HB_SCRIPT_INHERITED { return nil }
    if Self.joins(scalar.value) || scalar.value.isInvisible { return 0 }
    return Int((kern + (isSystem(scalar) ? tracking : 0)).rounded())
  }

  /// Whether it is of a script whose letters touch.
  static func joins(_ scalar: Unicode.Scalar) -> Bool {
    scalar.value >= 0x600 && (joinedScripts.contains(scalar.script) || scalar == "\u{640}")
  }
}

extension Unicode.Scalar {
  /// Whether it only steers the breaking or the direction of a line.
  fileprivate var isInvisible: Bool {
    (value == 0xAD || (0x2000...0x206F).contains(value) || value == 0xFEFF)
      && properties.isDefaultIgnorableCodePoint
  }

  var script: hb_script_t { c.hb_unicode_script(c.hb_unicode_funcs_get_default(), value) }
}
