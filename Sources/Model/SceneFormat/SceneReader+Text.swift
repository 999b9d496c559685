import ViewTree

extension SceneReader {
  mutating func text(_ keys: [(ViewKey, JSON)]) throws(RenderError) -> Text? {
    var text = Text("")
    var (plain, attributed): (JSON?, JSON?)
    for (key, value) in keys {
      switch key {
      case .text: plain = value
      case .attributedText: attributed = value
      case .font: text.font = try font(value, base: Font())
      case .textColor: text.color = try value.color()
      case .textAlignment: text.alignment = try value.name()
      case .numberOfLines: text.numberOfLines = try value.wholeNumber()
      case .lineBreakMode: text.lineBreakMode = try value.choice(among: Self.lineBreakNames)
      case .lineSpacing: text.lineSpacing = try value.number()
      case .kern: text.kern = try value.number()
      case .adjustsFontSizeToFitWidth: text.adjustsFontSizeToFitWidth = try value.boolean()
      case .minimumScaleFactor: text.minimumScaleFactor = try fraction(value)
      case .textStroke:
        let stroke = try members(of: value, as: StrokeKey.self)
        text.stroke = try Text.Stroke(color: stroke[.color]?.color() ?? .black, width: stroke[.width]?.length() ?? 1)
      default: text.language = try value.string()
      }
    }
    if let attributed {
      if let plain { warn("\"text\" is ignored, because the view also has \"attributedText\"", at: plain) }
      let base = text.font
      text.runs = try attributed.oneOrMore { item throws(RenderError) in try run(item, base: base) }
    } else if let plain {
      text.runs = [Text.Run(try plain.string())]
    } else {
      return nil
    }
    return text
  }

  /// Swift's names, and Objective-C's without the "by".
  private static let lineBreakNames: [(name: String, member: Text.LineBreakMode)] =
    Text.LineBreakMode.allCases.map { ($0.rawValue, $0) }
    + Text.LineBreakMode.allCases.map {
      ($0.rawValue.dropFirst(2).prefix(1).lowercased() + $0.rawValue.dropFirst(3), $0)
    }

  private mutating func run(_ object: JSON, base: Font) throws(RenderError) -> Text.Run {
    if let plain = object.literalString { return Text.Run(plain) }
    let keys = try members(of: object, as: RunKey.self)
    guard let string = keys[.text] else { throw object.failure("expected \"text\" in the run") }
    var run = try Text.Run(string.string(), color: keys[.textColor]?.color(), kern: keys[.kern]?.number())
    if let own = keys[.font] { run.font = try font(own, base: base) }
    run.isUnderlined = try keys[.underline]?.boolean() ?? false
    return run
  }

  private mutating func font(_ object: JSON, base: Font) throws(RenderError) -> Font {
    let keys = try members(of: object, as: FontKey.self)
    var font = base
    if let family = keys[.family] { font.family = try family.string() }
    if let size = keys[.size] { font.size = try size.positiveNumber() }
    if let italic = keys[.italic] { font.isItalic = try italic.boolean() }
    if let weight = keys[.weight] {
      if let number = try? weight.number() {
        guard (1...1000).contains(number) else {
          throw weight.expected("a weight from 1 to 1000, or a name such as \"bold\"")
        }
        font.weight = Int(number)
      } else {
        font.weight = try weight.choice(among: Font.weightNames.map { ($0.key, $0.value) })
      }
    }
    return font
  }
}
