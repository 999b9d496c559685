extension Text {
  /// Where the lines lie up and down in the view.
  public struct VerticalAlignment: Hashable, Sendable, CaseIterable, NamedChoice {
    /// The name, as a scene writes it.
    public let name: String
    /// How much of the spare height lies above the text.
    package let share: Double

    /// At the top inset.
    public static let top = VerticalAlignment(name: "top", share: 0)
    /// In the middle, as `UILabel` has it.
    public static let center = VerticalAlignment(name: "center", share: 0.5)
    /// At the bottom inset.
    public static let bottom = VerticalAlignment(name: "bottom", share: 1)
    /// Every alignment.
    public static let allCases: [VerticalAlignment] = [.top, .center, .bottom]
  }

  /// Whether one word may stand alone on a paragraph's last line.
  public struct LineBreakStrategy: Hashable, Sendable, CaseIterable, NamedChoice {
    /// The name, as a scene writes it.
    public let name: String

    /// `pushOut` for plain text from version 2 on, and otherwise `none`.
    public static let automatic = LineBreakStrategy(name: "automatic")
    /// Each line takes all that fits.
    public static let none = LineBreakStrategy(name: "none")
    /// A lone last word is joined by one from the line above.
    public static let pushOut = LineBreakStrategy(name: "pushOut")
    /// Every strategy.
    public static let allCases: [LineBreakStrategy] = [.automatic, .none, .pushOut]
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

  /// One line as it is shown, in the view's zero-origin bounds.
  public struct Line: Equatable, Sendable {
    /// Its characters, with any ellipsis and without the space that it broke at.
    public let text: String
    /// The box around it.
    public let frame: Rect
    /// The y of its baseline.
    public let baseline: Double

    /// Makes a line.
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

  mutating func nameDefaultFamily(_ family: String) {
    font.statedFamily = font.statedFamily ?? family
    for index in runs.indices where runs[index].font?.statedFamily == nil {
      runs[index].font?.statedFamily = family
    }
  }
}
