import CText
import ViewTree

/// Pango's list of attributes for one paragraph.
struct TextAttributes: ~Copyable {
  let list = c.pango_attr_list_new()
  private let text: ArraySlice<StyledScalar>

  /// Spacing would tear the letters of these apart.
  private static let joinedScripts: [hb_script_t] = [
    HB_SCRIPT_ARABIC, HB_SCRIPT_SYRIAC, HB_SCRIPT_NKO, HB_SCRIPT_MONGOLIAN, HB_SCRIPT_MANDAIC,
    HB_SCRIPT_ADLAM, HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI,
  ]

  /// `string` is the same text.
  init(
    _ text: ArraySlice<StyledScalar>, string: String, styles: [Shaper.Style],
    language: OpaquePointer?
  ) {
    self.text = text
    let runs = text.map(\.style)
    add(keys: runs) { c.pango_attr_font_desc_new(styles[$0].font.description) }
    // A colour splits glyph runs only after shaping, so letters stay joined across it. Only its
    // being different matters.
    add(keys: runs) { c.pango_attr_foreground_new(UInt16(truncatingIfNeeded: $0), 0, 0) }
    if runs.contains(where: { styles[$0].letterSpacing != 0 }) { addSpacing(of: styles) }
    if runs.contains(where: { styles[$0].font.choice.isSpecial }) {
      keepEmojiInNamedFonts(of: styles)
    }
    hyphenateOnlyAtSoftHyphens()
    markScripts(foreignTo: language, in: string)
  }

  deinit { c.pango_attr_list_unref(list) }

  private func addSpacing(of styles: [Shaper.Style]) {
    var isJoined = false
    let spacings = text.map { scalar in
      let script = c.hb_unicode_script(c.hb_unicode_funcs_get_default(), scalar.value.value)
      if script != HB_SCRIPT_INHERITED {
        isJoined = Self.joinedScripts.contains(script) || scalar.value == "\u{640}"
      }
      return isJoined ? 0 : Int(styles[scalar.style].letterSpacing)
    }
    add(keys: spacings) { $0 == 0 ? nil : c.pango_attr_letter_spacing_new(Int32($0)) }
  }

  /// Pango takes every emoji from the emoji font, unless it may not fall back.
  private func keepEmojiInNamedFonts(of styles: [Shaper.Style]) {
    var keys: [Int] = []
    for character in String(String.UnicodeScalarView(text.map(\.value))) {
      let style = styles[text[text.startIndex + keys.count].style]
      let isKept = style.font.choice.isSpecial && style.primaryFont?.has(emoji: character) == true
      keys += repeatElement(isKept ? 1 : 0, count: character.unicodeScalars.count)
    }
    add(keys: keys) { $0 == 0 ? nil : c.pango_attr_fallback_new(0) }
  }

  /// Pango may add a hyphen only where one of these stretches ends.
  private func hyphenateOnlyAtSoftHyphens() {
    var count = 0
    let stretches = text.map { scalar in
      defer { if scalar.value == "\u{AD}" { count += 1 } }
      return count
    }
    add(keys: stretches) { _ in c.pango_attr_insert_hyphens_new(0) }
  }

  /// For a script that the language does not use, Pango would take a language from the environment.
  private func markScripts(foreignTo language: OpaquePointer?, in string: String) {
    let undetermined = c.pango_language_from_string("und")
    guard language != undetermined else { return }
    string.withCString { bytes in
      let scripts = c.pango_script_iter_new(bytes, Int32(string.utf8.count))
      defer { c.pango_script_iter_free(scripts) }
      repeat {
        var start: UnsafePointer<CChar>?
        var end: UnsafePointer<CChar>?
        var script: Int32 = 0
        c.pango_script_iter_get_range(scripts, &start, &end, &script)
        guard let start, let end, c.pango_language_includes_script(language, script) == 0 else {
          continue
        }
        insert(c.pango_attr_language_new(undetermined), over: (start - bytes)..<(end - bytes))
      } while c.pango_script_iter_next(scripts) != 0
    }
  }

  /// Makes one attribute for each stretch of characters with equal keys.
  private func add(keys: [Int], _ make: (Int) -> UnsafeMutablePointer<PangoAttribute>?) {
    var start = 0
    var end = 0
    for (position, scalar) in text.enumerated() {
      end += UTF8.width(scalar.value)
      guard position + 1 == keys.count || keys[position + 1] != keys[position] else { continue }
      insert(make(keys[position]), over: start..<end)
      start = end
    }
  }

  private func insert(_ attribute: UnsafeMutablePointer<PangoAttribute>?, over bytes: Range<Int>) {
    guard let attribute else { return }
    attribute.pointee.start_index = UInt32(bytes.lowerBound)
    attribute.pointee.end_index = UInt32(bytes.upperBound)
    c.pango_attr_list_insert(list, attribute)
  }
}
