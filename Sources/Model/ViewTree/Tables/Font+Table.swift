extension Font {
  /// The keys of `font`. A text style comes first, so that a size or a weight wins over it.
  package static let table = Table(
    blank: Font(),
    [
      Property("textStyle", \.textStyle, .textStyle, "A size, a weight and a step between lines")
        .reading { font, source throws(RenderError) in try font.takeStyle(from: source) },
      Property("family", \.family, .family, "A family, a PostScript name, or system"),
      Property("design", \.design, .name, "The kind of letter of the system font"),
      Property("size", \.size, .positive, "The size, in points").written(),
      Property("weight", \.weight.rawValue, .weight, "400 is regular and 700 is bold").written(),
      Property("italic", \.isItalic, .boolean, "Whether the letters lean").written(),
      Property("features", \.features, .tagged(.feature), "OpenType features, as in {\"tnum\": 1}"),
      Property("variations", \.variations, .tagged(.number), "Axes, as in {\"wdth\": 75}"),
    ])

  /// Reads an object of keys, or the name of a text style.
  mutating func change(by source: any ValueSource) throws(RenderError) {
    guard source.literalString == nil else { return try takeStyle(from: source) }
    try source.fill(&self, by: Self.table)
  }

  /// Takes each property of `new` in which it equals `old`.
  mutating func follow(from old: Font, to new: Font) {
    func follow<Value: Equatable>(_ path: WritableKeyPath<Font, Value>) {
      if self[keyPath: path] == old[keyPath: path] { self[keyPath: path] = new[keyPath: path] }
    }
    follow(\.family)
    follow(\.design)
    follow(\.textStyle)
    follow(\.size)
    follow(\.weight)
    follow(\.isItalic)
    follow(\.features)
    follow(\.variations)
  }

  private mutating func takeStyle(from source: any ValueSource) throws(RenderError) {
    textStyle = try Form.textStyle.read(source)
    if let usual = textStyle.map(Font.init) { (size, weight) = (usual.size, usual.weight) }
  }
}

extension Form<Font> {
  static var font: Form {
    let schema: JSONValue = [
      "anyOf": [Schema.reference("Font"), Schema.choice(Font.TextStyle.names)]
    ]
    return object(Font.table).described(by: schema).reading { source throws(RenderError) in
      var font = Font()
      try font.change(by: source)
      return font
    }
  }
}

extension Form<Font.TextStyle?> {
  fileprivate static let textStyle = choice(
    Font.TextStyle.allCases.map { ($0.rawValue, $0) } + [("none", nil)],
    aliases: [("title", .title1), ("caption", .caption1)])
}

extension Form<String> {
  /// Every run has a copy of it.
  fileprivate static var family: Form {
    string.requiring("a name within the limit of 1,000 bytes") { $0.utf8.count <= 1000 }
  }
}

extension Form {
  /// Values by OpenType's tags. Pango reads those as a list, so they hold no punctuation.
  fileprivate static func tagged<Item: Sendable>(_ item: Form<Item>) -> Form
  where Value == [String: Item] {
    @Sendable func isTag(_ name: String) -> Bool {
      name.utf8.count == 4 && name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
    }
    return Form(
      schema: { ["type": "object", "additionalProperties": item.schema()] },
      read: { source throws(RenderError) in
        guard let entries = try source.entries() else { throw source.expected("an object of tags") }
        var values: Value = [:]
        for (tag, value) in entries { values[tag] = try item.read(value) }
        return values
      },
      write: { .object($0.mapValues(item.write)) },
      review: { values in
        values.values.flatMap { value in
          var copy = value
          return item.review(&copy)
        }
      },
      parts: Parts(names: { [] }) { tag in
        isTag(tag) ? Form<Item?>.optional(item).at(\Value.[tag]) : nil
      }
    ).requiring("up to 64 tags of four letters or digits") {
      $0.count <= 64 && $0.keys.allSatisfy(isTag)
    }
  }
}

extension Form<Int> {
  fileprivate static var feature: Form {
    count.reading { source throws(RenderError) in
      if let isOn = try? source.boolean() { return isOn ? 1 : 0 }
      return try count.read(source)
    }.requiring("a number from 0 to 255") { $0 <= 255 }.fixed
  }

  fileprivate static var weight: Form {
    let named = choice(Font.weightNames.map { ($0.key, $0.value.rawValue) })
    return Form(
      schema: {
        ["anyOf": [Schema.number.adding(["minimum": 1, "maximum": 1000]), named.schema()]]
      },
      read: { source throws(RenderError) in
        let isName = source.literalString.map { Double($0.trimmed) == nil } ?? false
        return isName ? try named.read(source) : Int(saturating: try source.number())
      },
      write: { JSONValue($0) }
    ).requiring("a weight from 1 to 1000, or a name such as \"bold\"") { (1...1000).contains($0) }
      .animated(within: 1...1000)
  }
}
