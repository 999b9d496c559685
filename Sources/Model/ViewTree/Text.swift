/// What a `UILabel` shows. The text is centred vertically in the view.
public struct Text: Equatable, Sendable {
  /// Where lines lie across the view. `natural` follows the direction of each paragraph.
  public enum Alignment: String, CaseIterable, Sendable {
    case natural, left, center, right, justified
  }

  /// What happens to text that does not fit, as `NSLineBreakMode`.
  public enum LineBreakMode: String, CaseIterable, Sendable {
    case byWordWrapping, byCharWrapping, byClipping, byTruncatingHead, byTruncatingMiddle,
      byTruncatingTail
  }

  /// A stretch of text in one style. What it leaves out is taken from the `Text`.
  public struct Run: Equatable, Sendable {
    /// The characters, which are never read as markup.
    public var text: String
    /// The run's own font.
    public var font: Font?
    /// The run's own colour.
    public var color: Color?
    /// The run's own extra space after each character, in points.
    public var kern: Double?
    /// Whether the run is underlined.
    public var isUnderlined: Bool

    /// Makes a run.
    public init(
      _ text: String, font: Font? = nil, color: Color? = nil, kern: Double? = nil,
      isUnderlined: Bool = false
    ) {
      self.text = text
      self.font = font
      self.color = color
      self.kern = kern
      self.isUnderlined = isUnderlined
    }
  }

  /// An outline around the letters, behind their fill.
  public struct Stroke: Equatable, Sendable {
    /// The outline's colour.
    public var color: Color
    /// The width of the line, in points. It is centred on the letter's edge, so half of it shows.
    public var width: Double

    /// Makes an outline.
    public init(color: Color, width: Double) {
      self.color = color
      self.width = width
    }
  }

  /// The text, in one run or several.
  public var runs: [Run]
  /// The font of runs that have none.
  public var font: Font
  /// The colour of runs that have none.
  public var color: Color
  /// Where lines lie across the view.
  public var alignment = Alignment.natural
  /// The most lines to show; 0 is any number.
  public var numberOfLines = 1
  /// What happens to text that does not fit.
  public var lineBreakMode = LineBreakMode.byTruncatingTail
  /// Extra space between lines, in points.
  public var lineSpacing: Double = 0
  /// Extra space after each character, in points.
  public var kern: Double = 0
  /// Whether text that does not fit is made smaller before it is cut.
  public var adjustsFontSizeToFitWidth = false
  /// The least fraction of its size that the text shrinks to.
  public var minimumScaleFactor: Double = 0
  /// An outline around the letters.
  public var stroke: Stroke?
  /// A BCP 47 tag such as `ja` or `zh-Hant`, which chooses among regional letter forms.
  public var language: String?

  /// Makes text in one style.
  public init(_ string: String, font: Font = Font(), color: Color = .black) {
    self.runs = [Run(string)]
    self.font = font
    self.color = color
  }
}

/// A typeface at a size.
public struct Font: Hashable, Sendable {
  /// The name of the family.
  public var family: String
  /// The size, in points.
  public var size: Double
  /// The weight as in CSS: 400 is regular and 700 is bold.
  public var weight: Int
  /// Whether the letters lean.
  public var isItalic: Bool

  /// Makes a font: Inter at 17 points by default.
  public init(
    family: String = "Inter", size: Double = 17, weight: Int = 400, isItalic: Bool = false
  ) {
    self.family = family
    self.size = size
    self.weight = weight
    self.isItalic = isItalic
  }

  /// `UIFont.Weight`'s names, then the other names that CSS and font files use.
  package static let weightNames: KeyValuePairs<String, Int> = [
    "ultraLight": 100, "thin": 200, "light": 300, "regular": 400, "medium": 500, "semibold": 600,
    "bold": 700,
    "heavy": 800, "black": 900, "normal": 400, "extraLight": 200, "extraBold": 800,
  ]
}
