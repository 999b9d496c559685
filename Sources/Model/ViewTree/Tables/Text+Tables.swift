extension Text {
  /// A view's keys for its text.
  static let table = Table(
    blank: Text(runs: []),
    [
      Property("text", \.plainString, .optional(.string), "Text in one style"),
      Property("font", \.inheritedFont, .font, "The font of runs that have none"),
      Property(
        "attributedText", \.runs, .list(.object(Run.table)), "Runs of text, each in its own style"
      ).reading(readRuns).writing(writeRuns).written { $0.plainString == nil }.changing(
        .list(.object(Run.table)), at: \.runsWithFonts),
      Property("textColor", \.color, .color, "The colour of runs that have none"),
      Property("textAlignment", \.alignment, .name, "Where lines lie across the view"),
      Property("numberOfLines", \.numberOfLines, .count, "The most lines to show; 0 is any number"),
      Property(
        "lineBreakMode", \.lineBreakMode, .lineBreakMode, "What happens to text that does not fit"),
      Property("lineSpacing", \.lineSpacing, .number, "Extra space between lines"),
      Property(
        "lineHeightMultiple", \.lineHeightMultiple, .length, "A factor on each line's height"),
      Property("minimumLineHeight", \.minimumLineHeight, .length, "The least height of a line"),
      Property("maximumLineHeight", \.maximumLineHeight, .length, "The most height of a line"),
      Property(
        "lineBreakStrategy", \.lineBreakStrategy, .name(or: [("standard", .pushOut)]),
        "Whether one word may stand alone on the last line"),
      Property("kern", \.kern, .optional(.number), "Extra space after each character"),
      Property("textInsets", \.insets, .insets, "Room around the lines"),
      Property("verticalAlignment", \.verticalAlignment, .name, "Where lines lie up and down"),
      Property(
        "textBackground", \.background, .optional(.object(Background.table)),
        "A shape behind the text that hugs each line"),
      Property("textPath", \.path, .optional(.path), "SVG path data that the baseline follows"),
      Property(
        "textGradient", \.gradient, .optional(.object(Gradient.table)),
        "A gradient that fills the letters"),
      Property(
        "adjustsFontSizeToFitWidth", \.adjustsFontSizeToFitWidth, .boolean,
        "Whether text that does not fit is made smaller before it is cut"),
      Property(
        "minimumScaleFactor", \.minimumScaleFactor, .fraction, "How far the text may shrink"),
      Property(
        "textStroke", \.stroke, .optional(.object(Stroke.table)), "An outline around the letters"),
      Property("textShadows", \.shadows, .list(.object(Shadow.table)), "What the letters cast"),
      Property("textProgress", \.progress, .fraction, "The share of the text that shows"),
      Property("textProgressUnit", \.progressUnit, .name, "What textProgress counts"),
      Property(
        "language", \.language, .optional(.string), "A BCP 47 tag, for regional letter forms"),
    ])

  private init(runs: [Run]) {
    self.init("")
    self.runs = runs
  }

  /// A run's font follows a change in whatever it has in common with the view's.
  private var inheritedFont: Font {
    get { font }
    set {
      for index in runs.indices where runs[index].font != nil {
        runs[index].font?.follow(from: font, to: newValue)
      }
      font = newValue
    }
  }

  /// A change to a part of a run's font starts from the view's.
  private var runsWithFonts: [Run] {
    get {
      runs.map { run in
        var whole = run
        whole.font = run.font ?? font
        return whole
      }
    }
    set {
      let inherits = zip(runs, newValue).map { $0.font == nil && $1.font == font }
      runs = newValue
      for index in runs.indices where inherits[index] { runs[index].font = nil }
    }
  }

  private static func readRuns(_ text: inout Text, _ source: any ValueSource) throws(RenderError) {
    if !text.runs.isEmpty {
      source.parent.member("text")?.warn(
        "\"text\" is ignored, because the view also has \"attributedText\"")
    }
    let font = text.font
    text.runs = try (source.items() ?? [source]).map { item throws(RenderError) in
      if let plain = item.literalString { return Run(plain) }
      if item.isObject, item.member("text") ?? item.member("image") == nil {
        throw item.failure("expected \"text\" or \"image\" in the run")
      }
      // A run's font takes what it leaves out from the view's.
      var run = Run("", font: item.member("font") == nil ? nil : font)
      try item.fill(&run, by: Run.table)
      return run
    }
    // Nothing else would tell this from plain text.
    if text.isPlain { text.lineBreakStrategy = .none }
  }

  private static func writeRuns(_ text: Text) -> JSONValue {
    let runs = text.runs.map { run in
      let font = run.font.map { ["font": Font.table.write($0, over: text.font)] }
      return Run.table.write(run).adding(font ?? [:])
    }
    return .array(runs)
  }
}

extension Text.Run {
  /// The keys of an item of `attributedText`.
  package static let table = Table(
    blank: Text.Run(""),
    [
      Property("text", \.text, .string, "The characters").written(),
      Property("font", \.font, .optional(.font), "What differs from the view's font")
        .reading { run, source throws(RenderError) in
          var font = run.font ?? Font()
          try font.change(by: source)
          run.font = font
        },
      Property("textColor", \.color, .optional(.color), "The run's own colour"),
      Property(
        "kern", \.kern, .optional(.number), "The run's own extra space after each character"),
      Property("underline", \.isUnderlined, .boolean, "Whether the run is underlined"),
      Property("strikethrough", \.isStruckThrough, .boolean, "Whether a line runs through it"),
      Property("backgroundColor", \.backgroundColor, .optional(.color), "A colour behind the run"),
      Property("baselineOffset", \.baselineOffset, .number, "How far the run is raised"),
      Property("image", \.image, .optional(.asset), "An image that stands on the baseline"),
      Property("size", \.size, .optional(.attachmentSize), "The size of that image, in points"),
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

extension Text.Shadow {
  /// The keys of an item of `textShadows`.
  package static let table = Table(
    blank: Text.Shadow(),
    [
      Property("color", \.color, .color, "The colour; black by default").written(),
      Property("offset", \.offset, .offset, "How far it is moved"),
      Property("radius", \.radius, .length, "The sigma of its blur"),
    ])
}

extension Text.Background {
  /// The keys of `textBackground`.
  package static let table = Table(
    blank: Text.Background(color: .clear),
    [
      Property("color", \.color, .color, "The colour").required("expected \"color\""),
      Property(
        "cornerRadius", \.cornerRadius, .length, "The radius of the outer and inner corners"),
      Property("padding", \.padding, .point, "How far it reaches past each line, in x and y"),
    ])
}

extension Form<Text.LineBreakMode> {
  /// A mode by Swift's name, or by Objective-C's without the "by".
  fileprivate static var lineBreakMode: Form {
    let modes = Text.LineBreakMode.allCases
    let short = modes.map { mode in
      let name = mode.rawValue.dropFirst(2)
      return (name.prefix(1).lowercased() + name.dropFirst(), mode)
    }
    return name(or: short)
  }
}

extension Form<Size> {
  fileprivate static var attachmentSize: Form {
    size.requiring("a size that is not negative") { min($0.width, $0.height) >= 0 }
  }
}
