extension Text {
  /// Where the lines lie up and down in the view.
  public enum VerticalAlignment: String, CaseIterable, Sendable {
    case top, center, bottom

    /// How much of the spare height lies above the text.
    package var share: Double { self == .top ? 0 : self == .center ? 0.5 : 1 }
  }

  /// Whether one word may stand alone on a paragraph's last line.
  public enum LineBreakStrategy: String, CaseIterable, Sendable {
    /// `pushOut` for plain text, and otherwise `none`.
    case automatic
    /// Each line takes all that fits.
    case none
    /// A lone last word is joined by one from the line above.
    case pushOut
  }

  /// One shape behind the text that hugs each line, as story editors draw it.
  public struct Background: Equatable, Sendable {
    /// The colour, which is laid down once.
    public var color: Color
    /// The radius of the outer and the inner corners.
    public var cornerRadius: Double
    /// How far it reaches past each line: to the sides, and up and down.
    public var padding: Point

    /// Makes a background.
    public init(color: Color, cornerRadius: Double = 0, padding: Point = .zero) {
      self.color = color
      self.cornerRadius = cornerRadius
      self.padding = padding
    }
  }

  /// A shadow of the letters alone.
  public struct Shadow: Equatable, Sendable {
    /// The colour, with its alpha.
    public var color: Color
    /// How far it is moved. Positive `y` is down.
    public var offset: Point
    /// The sigma of its blur in points, as a layer's `shadowRadius`.
    public var radius: Double

    /// Makes a shadow.
    public init(color: Color = .black, offset: Point = .zero, radius: Double = 0) {
      (self.color, self.offset, self.radius) = (color, offset, radius)
    }
  }

  /// The steps in which a text is revealed. A character is a whole grapheme.
  public enum ProgressUnit: String, CaseIterable, Sendable {
    case character, word, line
  }

  /// One line as it is shown, in the view's zero-origin bounds.
  public struct Line: Equatable, Sendable {
    /// The characters, with any ellipsis and without the space that the line broke at.
    public let text: String
    /// The box around it.
    public let frame: Rect
    /// The y of its baseline.
    public let baseline: Double

    package init(text: String, frame: Rect, baseline: Double) {
      self.text = text
      self.frame = frame
      self.baseline = baseline
    }
  }

  /// Whether there is a character or an attachment.
  package var hasContent: Bool { runs.contains { !$0.text.isEmpty || $0.image != nil } }

  /// Whether UIKit would need no attributed string for it.
  package var isPlain: Bool {
    plainString != nil && lineSpacing == 0 && lineHeightMultiple == 0 && minimumLineHeight == 0
      && maximumLineHeight == 0
  }

  /// The characters, if they are one run with no style of its own.
  var plainString: String? {
    get { runs.count == 1 && runs[0] == Run(runs[0].text) ? runs[0].text : nil }
    set { runs = newValue.map { [Run($0)] } ?? [] }
  }
}
