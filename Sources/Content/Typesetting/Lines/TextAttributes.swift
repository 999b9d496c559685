import CText
import ViewTree

/// Pango's list of attributes for one paragraph.
struct TextAttributes: ~Copyable {
  let list = c.pango_attr_list_new()
  private let text: ArraySlice<StyledScalar>

  /// `string` is the same text.
  init(
    _ text: ArraySlice<StyledScalar>, string: String, styles: [RunStyle], language: OpaquePointer?
  ) {
    self.text = text
    let runs = text.map(\.style)
    addFonts(of: styles)
    // A colour splits glyph runs only after shaping, so letters stay joined across it. Only its
    // being different matters.
    add(keys: runs) { c.pango_attr_foreground_new(UInt16(truncatingIfNeeded: $0), 0, 0) }
    if runs.contains(where: { styles[$0].hasSpacing }) { addSpacing(of: styles) }
    if runs.contains(where: { styles[$0].font.choice.isSpecial }) {
      keepEmojiInNamedFonts(of: styles)
    }
    addFeatures(of: styles)
    addRoomForAttachments(of: styles)
    hyphenateOnlyAtSoftHyphens()
    markScripts(foreignTo: language, in: string)
  }

  deinit { c.pango_attr_list_unref(list) }

  /// An emoji with a font of its own is kept in it.
  private func addFonts(of styles: [RunStyle]) {
    add(keys: text.map { $0.isEmoji ? ~$0.style : $0.style }) { key in
      c.pango_attr_font_desc_new((key < 0 ? styles[~key].emojiFont : styles[key].font)?.description)
    }
    add(keys: text.map { $0.isEmoji ? 1 : 0 }) { $0 == 0 ? nil : c.pango_attr_fallback_new(0) }
  }

  private func addSpacing(of styles: [RunStyle]) {
    var spacing = 0
    let spacings = text.map { scalar in
      spacing = styles[scalar.style].spacing(after: scalar) ?? spacing
      return spacing
    }
    add(keys: spacings) { $0 == 0 ? nil : c.pango_attr_letter_spacing_new(Int32($0)) }
  }

  private func addFeatures(of styles: [RunStyle]) {
    // Runs with the same features share a key, so that they are shaped together.
    var firstRuns: [[String]: Int] = [:]
    var last = (run: -1, first: 0)
    let keys = text.map { scalar in
      let style = styles[scalar.style]
      if scalar.style != last.run {
        last = (scalar.style, firstRuns[style.features] ?? scalar.style)
        firstRuns[style.features] = last.first
      }
      return 2 * last.first + (style.isSystem(scalar) ? 1 : 0)
    }
    add(keys: keys) { key in
      // Inter and JetBrains Mono would turn "->" into an arrow.
      let all = (key % 2 == 1 ? ["calt=0", "liga=0"] : []) + styles[key / 2].features
      return all.isEmpty ? nil : c.pango_attr_font_features_new(all.joined(separator: ","))
    }
  }

  private func addRoomForAttachments(of styles: [RunStyle]) {
    guard text.contains(where: { $0.kind == .attachment }) else { return }
    add(keys: text.map { $0.kind == .attachment ? $0.style : -1 }) { key in
      guard key >= 0, let size = styles[key].attachment else { return nil }
      let box = [PangoRectangle(x: 0, y: 0, width: Int32(size.width.rounded()), height: 0)]
      return c.pango_attr_shape_new(box, box)
    }
  }

  /// Pango takes every emoji from the emoji font, unless it may not fall back.
  private func keepEmojiInNamedFonts(of styles: [RunStyle]) {
    var keys: [Int] = []
    for character in String(String.UnicodeScalarView(text.map(\.value))) {
      let style = styles[text[text.startIndex + keys.count].style]
      keys += repeatElement(
        style.font.keeps(character) ? 1 : 0, count: character.unicodeScalars.count)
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
