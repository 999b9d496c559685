import Testing
import ViewTree

@testable import Typesetting

/// Widths are given as the text that they just hold, so that no test depends on the font's numbers.
struct LineBreakerTests {
  private func block(
    _ string: String, lines: Int = 0, holding sample: String? = nil,
    change: (inout Text) -> Void = { _ in }
  ) throws -> LineBlock {
    var text = Text(string)
    text.numberOfLines = lines
    text.lineBreakStrategy = .none
    change(&text)
    try requireTextLibraries()
    let fonts = try FontChooser(
      fonts: [], library: .standard, budget: .unlimited)
    defer { withExtendedLifetime(fonts) {} }
    let shaper = try Shaper(text, fonts: fonts, grid: PixelGrid(scale: 1), budget: .unlimited)
    let width = try sample.map { try block($0).width } ?? 1e9
    return try LineBreaker(text, shaper: shaper).block(
      in: Size(width: width, height: 1e9))
  }

  /// The glyphs of each line that have ink or an advance.
  private func glyphCounts(_ block: LineBlock) -> [Int] {
    block.lines.map { $0.shaped.pieces.flatMap(\.glyphs).count { $0.advance > 0 } }
  }

  @Test func linesBreakBetweenWords() throws {
    #expect(glyphCounts(try block("non non non", holding: "non non")) == [7, 3])
    #expect(glyphCounts(try block("non non non", holding: "non no")) == [3, 3, 3])
  }

  @Test func wordThatIsTooLongBreaksBetweenLetters() throws {
    #expect(glyphCounts(try block("nnnnnnn", holding: "nnn")) == [3, 3, 1])
  }

  @Test(arguments: ["\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"])
  func eachKindOfLineEndBreaksOnce(end: String) throws {
    #expect(glyphCounts(try block("a\(end)\(end)bb")) == [1, 0, 2])
  }

  @Test func softHyphenShowsOnlyAtABreak() throws {
    #expect(try block("non\u{AD}non").width == block("nonnon").width)
    let broken = try block("n\u{AD}on\u{AD}non", holding: "nonno")
    #expect(glyphCounts(broken) == [4, 3])
  }

  /// "I like reading books", with room for half of the last word.
  @Test func khmerBreaksBetweenWords() throws {
    let broken = try block("ខ្ញុំចូលចិត្តអានសៀវភៅ", holding: "ខ្ញុំចូលចិត្តអានសៀវ")
    #expect(try broken.lines.last?.shaped.width == block("សៀវភៅ").width)
  }

  @Test func lineLimitEndsInAnEllipsis() throws {
    let cut = try block("a\nb\nc", lines: 2)
    #expect(!cut.isWhole)
    #expect(try cut.lines.map(\.shaped.width) == [block("a").width, block("b…").width])
    let wrapped = try block("a\nb\nc", lines: 2) { $0.lineBreakMode = .byWordWrapping }
    #expect(glyphCounts(wrapped) == [1, 1])
  }

  @Test func lineSpacingLiesOnlyBetweenLines() throws {
    let spaced = try block("a\nb\nc") { $0.lineSpacing = 17 }
    #expect(try abs(spaced.height - block("a\nb\nc").height - 2 * Shaper.em) < 1e-6)
  }

  @Test(arguments: [(0.1, 0.5, true), (0.8, 0.8, false)])
  func shrinkingStopsWhereTheTextFitsOrAtTheMinimum(minimum: Double, scale: Double, isWhole: Bool)
    throws
  {
    let shrunk = try block("nnnnnnnn", lines: 1, holding: "nnnn") { text in
      text.adjustsFontSizeToFitWidth = true
      text.minimumScaleFactor = minimum
    }
    #expect(abs(shrunk.scale - scale) < 0.002)
    #expect(shrunk.isWhole == isWhole)
  }

  /// The paragraph is several times as long as what Pango is given at once.
  @Test func longParagraphLosesNothingAtTheJoints() throws {
    let paragraph = Array(repeating: "non", count: 3000).joined(separator: " ")
    #expect(
      glyphCounts(try block(paragraph, holding: "non non non")) == Array(repeating: 11, count: 1000)
    )
  }
}
