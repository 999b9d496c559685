/// What a `UILabel` shows.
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
    @Verbatim public var text: String
    /// The run's own font.
    public var font: Font?
    /// The run's own colour.
    public var color: Color?
    /// The run's own extra space after each character, in points.
    public var kern: Double?
    /// Whether the run is underlined.
    public var isUnderlined: Bool
    /// Whether a line is drawn through the run.
    public var isStruckThrough = false
    /// A colour behind the run, as high as its line.
    public var backgroundColor: Color?
    /// How far the run is raised, in points.
    public var baselineOffset: Double = 0
    /// An image that stands on the baseline before the characters: a path, or a `data:` URI.
    public var image: String? {
      get { imageName?.wrappedValue }
      set { imageName = newValue?.verbatim }
    }
    private var imageName: Verbatim?
    /// The size of that image in points; by default, its size in pixels.
    public var size: Size?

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
  /// What each line's height is multiplied by; 0 leaves it as it is.
  public var lineHeightMultiple: Double = 0
  /// The least height of a line, in points.
  public var minimumLineHeight: Double = 0
  /// The most height of a line, in points; 0 is no limit.
  public var maximumLineHeight: Double = 0
  /// Whether one word may stand alone on a paragraph's last line.
  public var lineBreakStrategy = LineBreakStrategy.automatic
  /// Extra space after each character, in points. As on iOS, 0 turns pair kerning off.
  public var kern: Double?
  /// Room around the lines, which adds to the intrinsic size.
  public var insets = EdgeInsets()
  /// Where the lines lie up and down.
  public var verticalAlignment = VerticalAlignment.center
  /// A shape behind the text that hugs each line.
  public var background: Background?
  /// A line for the baseline to follow, in the view's zero-origin bounds.
  public var path: Path?
  /// What fills the letters in place of their colours. It is laid over the box around the lines.
  public var gradient: Gradient?
  /// Whether text that does not fit is made smaller before it is cut.
  public var adjustsFontSizeToFitWidth = false
  /// The least fraction of its size that the text shrinks to.
  public var minimumScaleFactor: Double = 0
  /// An outline around the letters.
  public var stroke: Stroke?
  /// What the letters cast, over any background. The first lies on top.
  public var shadows: [Shadow] = []
  /// The share of the text that shows, from 0 to 1. The layout is that of all of it.
  public var progress: Double = 1
  /// What `progress` counts.
  public var progressUnit = ProgressUnit.character
  /// A BCP 47 tag such as `ja` or `zh-Hant`, which chooses among regional letter forms.
  public var language: String?

  /// Makes text in one style.
  public init(_ string: String, font: Font = Font(), color: Color = .label) {
    self.runs = [Run(string)]
    self.font = font
    self.color = color
  }
}
