/// A typeface at a size.
public struct Font: Hashable, Sendable {
  /// The kind of letter of the system font, as `UIFontDescriptor.SystemDesign`.
  public struct Design: Hashable, Sendable, CaseIterable, NamedChoice {
    /// The name, as a scene writes it.
    public let name: String

    /// Inter.
    public static let `default` = Design(name: "default")
    /// Quicksand.
    public static let rounded = Design(name: "rounded")
    /// Noto Serif.
    public static let serif = Design(name: "serif")
    /// JetBrains Mono.
    public static let monospaced = Design(name: "monospaced")
    /// Every design.
    public static let allCases: [Design] = [.default, .rounded, .serif, .monospaced]
  }

  /// A size, a weight and a step between lines, as `UIFont.TextStyle` at the default content size.
  public struct TextStyle: Hashable, Sendable, CaseIterable, NamedChoice {
    /// The name, as a scene writes it.
    public let name: String
    let size, leading: Double
    var weight = 400

    /// 34 points, 41 apart.
    public static let largeTitle = TextStyle(name: "largeTitle", size: 34, leading: 41)
    /// 28 points, 34 apart.
    public static let title1 = TextStyle(name: "title1", size: 28, leading: 34)
    /// 22 points, 28 apart.
    public static let title2 = TextStyle(name: "title2", size: 22, leading: 28)
    /// 20 points, 25 apart.
    public static let title3 = TextStyle(name: "title3", size: 20, leading: 25)
    /// 17 points semibold, 22 apart.
    public static let headline = TextStyle(name: "headline", size: 17, leading: 22, weight: 600)
    /// 17 points, 22 apart.
    public static let body = TextStyle(name: "body", size: 17, leading: 22)
    /// 16 points, 21 apart.
    public static let callout = TextStyle(name: "callout", size: 16, leading: 21)
    /// 15 points, 20 apart.
    public static let subheadline = TextStyle(name: "subheadline", size: 15, leading: 20)
    /// 13 points, 18 apart.
    public static let footnote = TextStyle(name: "footnote", size: 13, leading: 18)
    /// 12 points, 16 apart.
    public static let caption1 = TextStyle(name: "caption1", size: 12, leading: 16)
    /// 11 points, 13 apart.
    public static let caption2 = TextStyle(name: "caption2", size: 11, leading: 13)
    /// Every style, from the largest down.
    public static let allCases: [TextStyle] = [
      .largeTitle, .title1, .title2, .title3, .headline, .body, .callout, .subheadline, .footnote,
      .caption1, .caption2,
    ]
  }

  /// The name of the family, a PostScript name, or `system`. Until it is set, the font is Inter in
  /// a scene of version 1, and the system font in later ones.
  public var family: String {
    get { statedFamily ?? (design == .default ? "Inter" : Self.systemFamily) }
    set { statedFamily = newValue }
  }
  /// The size, in points.
  public var size: Double
  /// The weight as in CSS: 400 is regular and 700 is bold.
  public var weight: Int
  /// Whether the letters lean.
  public var isItalic: Bool
  /// The kind of letter, if this is the system font.
  public var design = Design.default
  /// The style that spaces the lines, in proportion to `size`.
  public var textStyle: TextStyle?
  var statedFamily: String?

  /// The family that stands for the phone's own font.
  package static let systemFamily = "system"

  /// Makes a font of a family.
  public init(
    family: String = "Inter", size: Double = 17, weight: Int = 400, isItalic: Bool = false
  ) {
    self.init(size: size, weight: weight, isItalic: isItalic)
    statedFamily = family
  }

  /// Makes the scene's default font: 17 points unless another size is given.
  public init(size: Double = 17, weight: Int = 400, isItalic: Bool = false) {
    self.size = size
    self.weight = weight
    self.isItalic = isItalic
  }

  /// Makes the scene's default font in a text style.
  public init(textStyle: TextStyle) {
    self.init(size: textStyle.size, weight: textStyle.weight)
    self.textStyle = textStyle
  }

  /// The step between baselines that its text style asks for, in font sizes.
  package var leading: Double? { textStyle.map { $0.leading / $0.size } }

  /// Whether two fonts have the same properties.
  public static func == (a: Font, b: Font) -> Bool {
    a.size == b.size && a.weight == b.weight && a.isItalic == b.isItalic && a.family == b.family
      && a.design == b.design && a.textStyle == b.textStyle
  }

  /// Hashes the family, the size and the weight.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(family)
    hasher.combine(size)
    hasher.combine(weight)
  }

  /// `UIFont.Weight`'s names, then the other names that CSS and font files use.
  package static let weightNames: KeyValuePairs<String, Int> = [
    "ultraLight": 100, "thin": 200, "light": 300, "regular": 400, "medium": 500, "semibold": 600,
    "bold": 700, "heavy": 800, "black": 900, "normal": 400, "extraLight": 200, "extraBold": 800,
  ]
}
