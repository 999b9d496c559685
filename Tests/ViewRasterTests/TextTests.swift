import Foundation
import GoldenTesting
import Testing
import ViewRaster

struct TextTests {
  /// A label at its natural size.
  private func label(_ text: String, _ keys: String = "") throws -> Scene {
    try Scene(json: #"{"scale": 4, "text": "\#(text)", \#(keys)}"#)
  }

  private func size(_ text: String, _ keys: String = "") throws -> Size {
    try label(text, keys).inspected().canvas.size
  }

  private func ink(_ text: String, _ keys: String = "") throws -> Pixels {
    try Pixels(views: #"{"frame": [0, 0, 100, 100], "text": "\#(text)", \#(keys)}"#)
  }

  private static let paragraph = "The quick brown fox jumps over the lazy dog again"

  /// San Francisco has 2,048 units to the em, an ascent of 1,950, a descent of 494 and capitals 1,443
  /// high.
  @Test func textHasThePhonesMetricsAndIsCentred() throws {
    #expect(try size("H", #""font": {"size": 20.48}"#).height == 24.5)
    let baseline = (50 - 24.44 + 39).rounded()
    let box = try ink("H", #""font": {"size": 40.96}"#).box { $0.w > 127 }
    #expect(isClose([box[1], box[3]], [baseline - 28.86, baseline], within: 0.5))
  }

  @Test func kernAndLineSpacingAddTheirPoints() throws {
    #expect(abs(try size("HHHHH", #""kern": 3"#).width - size("HHHHH").width - 15) <= 0.25)
    #expect(
      abs(
        try size("a\\nb\\r\\nc", #""numberOfLines": 0, "lineSpacing": 5"#).height
          - (3 * 17 * 2444 / 2048.0 + 10))
        <= 0.25)
  }

  @Test(arguments: [2, 3])
  func linesBreakAlikeAtEveryScale(scale: Int) throws {
    let scene = try Scene(named: "text/wraps-by-word")
    #expect(
      try Pixels(scene, "--scale \(scale)").difference(
        from: Pixels(scene, "--scale 1"), reduction: scale
      ).percentOver16
        < 0.5)
    #expect(
      try Pixels(scene, "--scale 2.5").difference(from: Pixels(scene, "--scale 0.5"), reduction: 5)
        .percentOver16 < 0.5)
  }

  @Test func alignmentMovesTheLine() throws {
    let (left, center, right) = try (
      ink("Hi").box()[0], ink("Hi", #""textAlignment": "center""#).box()[0],
      ink("Hi", #""textAlignment": "right""#).box()[0]
    )
    let slack = try 100 - size("Hi").width
    #expect(isClose([center - left, right - left], [slack / 2, slack], within: 1))
    #expect(try ink("שלום").box()[2] > 97)
  }

  @Test func truncationEqualsTheShortenedText() throws {
    let inter = #""font": {"family": "Inter"},"#
    #expect(try ink("mmmmmmmmmmmm", inter).rgba == ink("mmmmm…", inter).rgba)
    #expect(
      try ink("mmmmmmmmmmmmo", inter + #""lineBreakMode": "byTruncatingHead""#).rgba
        == ink("…mmmmmo", inter).rgba)
    #expect(
      try ink(Self.paragraph, #""lineBreakMode": "byWordWrapping""#).rgba == ink("The quick").rgba)
  }

  @Test func shrinkingStopsAtTheMinimum() throws {
    let fitted = try ink("HHHHHHHHHHHH", #""adjustsFontSizeToFitWidth": true"#)
    #expect(fitted.box()[2] >= 98)
    let stopped = try ink(
      Self.paragraph,
      #""font": {"size": 20, "family": "Inter"}, "adjustsFontSizeToFitWidth": true, "minimumScaleFactor": 0.5"#
    )
    let small = try ink(Self.paragraph, #""font": {"size": 10, "family": "Inter"}"#)
    #expect(stopped.difference(from: small).max <= 1)
  }

  @Test func strokeShowsHalfOfItsWidth() throws {
    let font = #""font": {"size": 60}, "textAlignment": "center""#
    let (plain, stroked) = try (
      ink("H", font).box(), ink("H", font + #", "textStroke": {"width": 8}"#).box()
    )
    #expect(isClose(zip(stroked, plain).map(-), [-4, -4, 4, 4], within: 0))
  }

  @Test(arguments: ["👨‍👩‍👧‍👦", "🇵🇹", "👍🏽", "❤️", "1️⃣", "🏳️‍🌈"])
  func emojiSequenceIsOneGlyph(_ emoji: String) throws {
    #expect(try size(emoji).width == size("🍉").width)
    // Black text has no lighter pixel.
    #expect(try Pixels(label(emoji)).all.contains { $0.w == 255 && max($0.x, $0.y, $0.z) > 150 })
  }

  @Test(arguments: ["", #""kern": 4"#])
  func arabicStaysJoined(_ keys: String) throws {
    let pixels = try Pixels(label("جميل", keys))
    let box = pixels.box().map { Int($0) }
    #expect(
      (box[0]..<box[2]).allSatisfy { x in (0..<pixels.height).contains { pixels[x, $0][3] > 0 } })
  }

  @Test func bidirectionalRunsComeInVisualOrder() throws {
    let runs =
      #"[{"text": "שלום ", "textColor": "red"}, {"text": "abc 12", "textColor": "green"}, {"text": " مرحبا", "textColor": "blue"}]"#
    let pixels = try Pixels(Scene(json: #"{"attributedText": \#(runs), "kern": 1}"#))
    let xs = (0..<3).map { channel in pixels.centroid { Double($0[channel]) }[0] }
    #expect(xs == xs.sorted(by: >))
  }

  @Test func languageChoosesHanForms() throws {
    #expect(
      try Set(["ja", "zh-Hans", "zh-Hant"].map { try ink("直骨", #""language": "\#($0)""#).rgba })
        .count == 3)
  }

  @Test func markupIsDrawnAsTyped() throws {
    #expect(
      abs(try size("<b>&amp;").width - "<b>&amp;".map { try size(String($0)).width }.reduce(0, +))
        < 3)
  }

  @Test func missingFamilyAndGlyphWarnByName() throws {
    let messages = try label("a\u{10FFFD}", #""font": {"family": "Intr"}"#).exported().warnings.map(
      \.message
    ).joined()
    #expect(
      messages.contains(#""Intr""#) && messages.contains(#"did you mean "Inter""#)
        && messages.contains("U+10FFFD"))
  }

  static let dejaVu = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"

  @Test(.enabled(if: FileManager.default.fileExists(atPath: dejaVu), "fonts-dejavu-core is absent"))
  func otherFontsServeOnlyTheSceneThatAsks() throws {
    // Renamed, so that only the scene can know it. A character of DejaVu's private use area is in
    // no other font.
    var font = try Array(Data(contentsOf: URL(filePath: Self.dejaVu)))
    font.replace(Array("DejaVu".utf8), with: Array("Brough".utf8))
    font.replace("DejaVu".utf8.flatMap { [0, $0] }, with: "Brough".utf8.flatMap { [0, $0] })
    var scene = try label("iiii", #""font": {"family": "Brough Sans Mono", "size": 20.48}"#)
    scene.fonts = [dataURI(font)]
    // Every advance is 1,233 of 2,048 units.
    #expect(try scene.inspected().canvas.width == 49.5 && scene.exported().warnings.isEmpty)
    scene.fonts = []
    #expect(try scene.exported().warnings.count == 1)
    #expect(
      try size("iiii", #""font": {"family": "DejaVu Sans Mono", "size": 20.48}"#).width == 49.5)
    #expect(
      try label("\u{F6C5}", #""font": {"family": "DejaVu Sans Mono"}"#).exported().warnings.isEmpty)
    #expect(try label("\u{F6C5}").exported().warnings.count == 1)
    scene.fonts = [dataURI(font.prefix(100))]
    expectError(.asset, containing: "font") { try scene.exported() }
  }
}
