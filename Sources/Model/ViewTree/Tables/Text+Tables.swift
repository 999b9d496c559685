extension Text {
  /// A view's keys for its text.
  static let table = Table(
    blank: Text(runs: []),
    [
      Property("text", \.plainString, .optional(.string), "Text in one style"),
      Property("font", \.font, .font, "The font of runs that have none"),
      Property(
        "attributedText", \.runs, .list(.object(Run.table)), "Runs of text, each in its own style"
      )
      .reading(readRuns).written { $0.plainString == nil },
      Property("textColor", \.color, .color, "The colour of runs that have none"),
      Property("textAlignment", \.alignment, .name, "Where lines lie across the view"),
      Property("numberOfLines", \.numberOfLines, .count, "The most lines to show; 0 is any number"),
      Property(
        "lineBreakMode", \.lineBreakMode, .lineBreakMode, "What happens to text that does not fit"),
      Property("lineSpacing", \.lineSpacing, .number, "Extra space between lines"),
      Property("kern", \.kern, .number, "Extra space after each character"),
      Property(
        "adjustsFontSizeToFitWidth", \.adjustsFontSizeToFitWidth, .boolean,
        "Whether text that does not fit is made smaller before it is cut"),
      Property(
        "minimumScaleFactor", \.minimumScaleFactor, .fraction, "How far the text may shrink"),
      Property(
        "textStroke", \.stroke, .optional(.object(Stroke.table)), "An outline around the letters"),
      Property(
        "language", \.language, .optional(.string), "A BCP 47 tag, for regional letter forms"),
    ])

  private init(runs: [Run]) {
    self.init("")
    self.runs = runs
  }

  /// The characters, if they are one run with no style of its own.
  private var plainString: String? {
    get { runs.count == 1 && runs[0] == Run(runs[0].text) ? runs[0].text : nil }
    set { runs = newValue.map { [Run($0)] } ?? [] }
  }

  private static func readRuns(_ text: inout Text, _ source: any ValueSource) throws(RenderError) {
    if !text.runs.isEmpty {
      source.parent.member("text")?.warn(
        "\"text\" is ignored, because the view also has \"attributedText\"")
    }
    let font = text.font
    text.runs = try (source.items() ?? [source]).map { item throws(RenderError) in
      if let plain = item.literalString { return Run(plain) }
      // A run's font takes what it leaves out from the view's.
      var run = Run("", font: item.member("font") == nil ? nil : font)
      try item.fill(&run, by: Run.table)
      return run
    }
  }
}

extension Text.Run {
  /// The keys of an item of `attributedText`.
  package static let table = Table(
    blank: Text.Run(""),
    [
      Property("text", \.text, .string, "The characters").required("expected \"text\" in the run"),
      Property("font", \.font, .optional(.font), "What differs from the view's font")
        .reading { run, source throws(RenderError) in
          var font = run.font ?? Font()
          try source.fill(&font, by: Font.table)
          run.font = font
        },
      Property("textColor", \.color, .optional(.color), "The run's own colour"),
      Property(
        "kern", \.kern, .optional(.number), "The run's own extra space after each character"),
      Property("underline", \.isUnderlined, .boolean, "Whether the run is underlined"),
    ])
}

extension Text.Stroke {
  /// The keys of `textStroke`.
  package static let table = Table(
    blank: Text.Stroke(color: .black, width: 1),
    [
      Property("color", \.color, .color, "The outline's colour").written(),
      Property("width", \.width, .length, "The width of the line, half of which shows").written(),
    ])
}

extension Font {
  /// The keys of `font`. All are written, since a run takes those that are missing from its view's
  /// font.
  package static let table = Table(
    blank: Font(),
    [
      Property("family", \.family, .family, "The name of the family").written(),
      Property("size", \.size, .positive, "The size, in points").written(),
      Property("weight", \.weight, .weight, "400 is regular and 700 is bold").written(),
      Property("italic", \.isItalic, .boolean, "Whether the letters lean").written(),
    ])
}

extension Form<String> {
  /// Every run has a copy of it.
  fileprivate static var family: Form {
    string.requiring("a name within the limit of 1,000 bytes") { $0.utf8.count <= 1000 }
  }
}

extension Form<Font> {
  fileprivate static var font: Form { object(Font.table).described(by: Schema.reference("Font")) }
}

extension Form<Int> {
  fileprivate static var weight: Form {
    let named = choice(Font.weightNames.map { ($0.key, $0.value) })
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
  }
}

extension Form<Text.LineBreakMode> {
  /// By Swift's names, or Objective-C's without the "by".
  fileprivate static var lineBreakMode: Form {
    let modes = Text.LineBreakMode.allCases
    let short = modes.map { mode in
      let name = mode.rawValue.dropFirst(2)
      return (name.prefix(1).lowercased() + name.dropFirst(), mode)
    }
    return choice(modes.map { ($0.rawValue, $0) }, aliases: short)
  }
}
