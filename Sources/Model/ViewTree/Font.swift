/// A typeface at a size.
public struct Font: Hashable, Sendable {
  /// The kind of letter of the system font, as `UIFontDescriptor.SystemDesign`. Inter, Quicksand,
  /// Noto Serif and JetBrains Mono stand in for the four.
  public enum Design: String, CaseIterable, Sendable {
    case `default`, rounded, serif, monospaced
  }

  /// A size, a weight and a step between lines, as `UIFont.TextStyle`.
  public enum TextStyle: String, CaseIterable, Sendable {
    case largeTitle, title1, title2, title3, headline, body, callout, subheadline, footnote
    case caption1, caption2
  }

  /// How heavy the letters are: a name of `UIFont.Weight`, or a number from 1 to 1000 as in CSS.
  public struct Weight: RawRepresentable, Hashable, ExpressibleByIntegerLiteral, Sendable {
    /// The number, of which 400 is regular and 700 is bold.
    public var rawValue: Int

    /// Makes a weight from its number.
    public init(rawValue: Int) { self.rawValue = rawValue }
    /// Makes a weight from its number.
    public init(integerLiteral number: Int) { rawValue = number }
  }

  /// The name of a family, a PostScript name, or `system`.
  public var family: String
  /// The size, in points.
  public var size: Double
  /// How heavy the letters are.
  public var weight: Weight
  /// Whether the letters lean.
  public var isItalic: Bool
  /// The kind of letter, if this is the system font.
  public var design = Design.default
  /// The style that spaces the lines, and that scales `size` with Dynamic Type.
  public var textStyle: TextStyle?
  /// OpenType features by their tags: 0 is off, 1 is on, and more chooses among alternates.
  public var features: [String: Int] = [:]
  /// The values of a variable font's axes, by their tags.
  public var variations: [String: Double] = [:]

  /// Makes a font; by default the system font at 17 points.
  public init(
    family: String = "system", size: Double = 17, weight: Weight = .regular, isItalic: Bool = false
  ) {
    self.family = family
    self.size = size
    self.weight = weight
    self.isItalic = isItalic
  }

  /// Makes the system font in a text style.
  public init(textStyle: TextStyle) {
    self.init(
      size: textStyle.pointSize(at: .large), weight: textStyle == .headline ? .semibold : .regular)
    self.textStyle = textStyle
  }

  /// The system font, as `UIFont` spells it.
  public static func systemFont(ofSize size: Double, weight: Weight = .regular) -> Font {
    Font(size: size, weight: weight)
  }

  /// The step between baselines that the text style asks for, in font sizes.
  package var leading: Double? { textStyle == nil ? nil : standardLeading }

  /// `UIFont.Weight`'s names, then the other names that CSS and font files use.
  package static let weightNames: KeyValuePairs<String, Weight> = [
    "ultraLight": .ultraLight, "thin": .thin, "light": .light, "regular": .regular,
    "medium": .medium, "semibold": .semibold, "bold": .bold, "heavy": .heavy, "black": .black,
    "normal": 400, "extraLight": 200, "extraBold": 800,
  ]
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension Font.Weight {
  public static let ultraLight: Self = 100
  public static let thin: Self = 200
  public static let light: Self = 300
  public static let regular: Self = 400
  public static let medium: Self = 500
  public static let semibold: Self = 600
  public static let bold: Self = 700
  public static let heavy: Self = 800
  public static let black: Self = 900
}

extension Font.Weight {
  /// The numbers of `UIFont.Weight`, from `ultraLight` to `black`.
  private static let traits = [-0.8, -0.6, -0.4, 0, 0.23, 0.3, 0.4, 0.56, 0.62]

  /// Makes the named weight that is nearest to a number of `UIFont.Weight`.
  package init(trait: Double) {
    let nearest = Self.traits.indices.min {
      abs(Self.traits[$0] - trait) < abs(Self.traits[$1] - trait)
    }
    self.init(rawValue: 100 + 100 * (nearest ?? 3))
  }

  package var trait: Double { Self.traits[((rawValue + 50) / 100 - 1).clamped(to: 0...8)] }
}
