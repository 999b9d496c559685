import FileAccess
import Typesetting
import ViewTree

extension Mender {
  /// The attributes that may hold a value for each character.
  private static let places = ["x", "y", "dx", "dy"]

  /// A browser that shows an SVG as an image loads only the fonts that it embeds, too.
  func embedFonts(of sheet: StyleSheet) throws {
    let fonts = try sheet.fontFaces.compactMap { declarations -> (FontAlias, FileBytes)? in
      func value(_ name: String) -> String? { declarations.last { $0.name == name }?.value }
      var files: [FileBytes] = []
      _ = try value("src")?[...].replacingFunctions { name, address in
        if name == "url", address.unquoted.isDataURI {
          files.append(try FileBytes(dataURI: address.unquoted))
        }
        return ""
      }
      // Old lists start with formats that no browser reads any more.
      let file = files.first { file in
        ["wOF", "OTTO", "\0\u{1}\0\0"].contains { file.buffer.starts(with: $0.utf8) }
      }
      guard let bytes = file ?? files.first, let family = value("font-family")?.unquoted else {
        return nil
      }
      let weight = value("font-weight")?[...].fields.first.map {
        Double($0) ?? ($0 == "bold" ? 700 : 400)
      }
      let alias = FontAlias(
        family: family, weight: weight ?? 400, isItalic: value("font-style") ?? "normal" != "normal"
      )
      return (alias, bytes)
    }
    try session.fonts.embed(fonts, budget: session.budget)
  }

  func mendText(_ text: SVGNode) throws {
    let spans = text.withDescendants.filter { !$0.isText }
    try session.spend(20_000 * spans.count)
    if spans.contains(where: { $0[attribute: "rotate"]?.numbers.contains { $0 != 0 } == true }) {
      throw Undrawable(what: "text with \"rotate\" for its letters", remedy: Undrawable.outlineText)
    }
    if spans.contains(where: { $0[attribute: "textLength"] != nil }) {
      session.warnings.insert("has a textLength; its text is drawn at its natural width")
    }
    for span in spans { changeCase(in: span) }
    try alignBaselines(in: text, shiftedBy: 0)
    guard
      spans.contains(where: { span in
        Self.places.contains { span[attribute: $0]?[...].fields.count ?? 0 > 1 }
      })
    else { return }
    var (lists, followsSpace) = ([[String: ArraySlice<String>]](), true)
    let keepsSpaces = text.inherited("xml:space") == "preserve"
    try placeLetters(in: text, by: &lists, followsSpace: &followsSpace, keepsSpaces: keepsSpaces)
    text[attribute: "xml:space"] = "preserve"
  }

  private func changeCase(in span: SVGNode) {
    guard let change = span.inherited("text-transform") else { return }
    for child in span.children where child.isText {
      let words = child.text.split(separator: " ", omittingEmptySubsequences: false)
      switch change {
      case "uppercase": child.text = child.text.uppercased()
      case "lowercase": child.text = child.text.lowercased()
      case "capitalize":
        child.text = words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined(separator: " ")
      default: break
      }
    }
  }

  /// Turns `dominant-baseline` into `baseline-shift`, which librsvg adds up from a text to its
  /// spans. Shifts are in ems.
  private func alignBaselines(in span: SVGNode, shiftedBy outer: Double) throws {
    let own = span["alignment-baseline"].flatMap { ["auto", "baseline"].contains($0) ? nil : $0 }
    let shift = try -height(ofBaseline: own ?? span.inherited("dominant-baseline"), in: span)
    if shift != 0 || outer != 0 {
      let stated = span["baseline-shift"]
      let more =
        ["sub": -0.2, "super": 0.4][stated ?? ""]
        ?? Quantity(stated).map { ($0.length(of: 16) ?? 0) / 16 }
      span["baseline-shift"] = "\(shift - outer + (more ?? 0))em"
    }
    for child in span.children where !child.isText {
      try alignBaselines(in: child, shiftedBy: shift)
    }
  }

  /// How far a baseline lies above the alphabetic one, by Chromium's rules.
  private func height(ofBaseline name: String?, in span: SVGNode) throws -> Double {
    guard let name, name != "auto", name != "alphabetic" else { return 0 }
    let font = try session.fonts.metrics(of: span.fontFamilies, budget: session.budget)
    switch name {
    case "central": return (font.ascent - font.descent) / 2
    case "middle": return font.xHeight / 2
    case "hanging": return 0.8 * font.ascent
    case "mathematical": return font.ascent / 2
    case "text-before-edge", "before-edge", "text-top": return font.ascent
    case "text-after-edge", "after-edge", "text-bottom", "ideographic": return -font.descent
    default: return 0
    }
  }

  /// Gives each character that has a place of its own a span of its own. `lists` are the places
  /// that the enclosing spans have left, from the outermost in.
  private func placeLetters(
    in span: SVGNode, by lists: inout [[String: ArraySlice<String>]], followsSpace: inout Bool,
    keepsSpaces: Bool
  ) throws {
    lists.append(
      Dictionary(
        uniqueKeysWithValues: Self.places.map {
          ($0, (span[attribute: $0]?[...].fields ?? [])[...])
        }))
    defer { lists.removeLast() }
    for name in Self.places { span[attribute: name] = nil }
    var placed: [SVGNode] = []
    for child in span.children {
      if !child.isText {
        try placeLetters(
          in: child, by: &lists, followsSpace: &followsSpace, keepsSpaces: keepsSpaces)
        placed.append(child)
      }
      for letter in child.text.unicodeScalars {
        let isSpace = " \t\n\r".unicodeScalars.contains(letter)
        defer { followsSpace = isSpace }
        if isSpace, followsSpace, !keepsSpaces { continue }
        try session.spend(5000 * lists.count)
        let place = Self.places.compactMap { name in
          lists.indices.compactMap { lists[$0][name]?.popFirst() }.last.map { (name, $0) }
        }
        if !place.isEmpty { placed.append(SVGNode("tspan", place, children: [SVGNode(text: "")])) }
        if place.isEmpty, placed.last?.isText != true { placed.append(SVGNode(text: "")) }
        (placed.last?.children.last ?? placed.last)?.text.unicodeScalars.append(
          isSpace ? " " : letter)
      }
    }
    span.children = placed
  }
}

extension SVGNode {
  fileprivate var withDescendants: [SVGNode] { [self] + children.flatMap(\.withDescendants) }

  /// The families with commas between. In the shorthand `font`, they follow the size.
  fileprivate var fontFamilies: String {
    let lists = ancestry.lazy.compactMap { node in
      node["font-family"]
        ?? node["font"].map { font in
          let words = font[...].pieces(between: " ")
          return words[(words.lastIndex { $0.first?.isNumber == true }.map { $0 + 1 } ?? 0)...]
            .joined(separator: " ")
        }
    }
    let list = lists.first { $0 != "inherit" } ?? "Times New Roman"
    return list[...].pieces(between: ",").map(\.unquoted).joined(separator: ",")
  }
}
