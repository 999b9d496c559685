import Testing
import ViewRaster

struct ReadingTests {
  private func view(_ keys: String) throws -> View { try Scene(json: "{\(keys)}").root }

  @Test(arguments: [
    "[1, 2, 3, 4]", #"{"x": 1, "y": 2, "width": 3, "height": 4}"#,
    #"{"origin": [1, 2], "size": {"width": 3, "height": 4}}"#,
    "[[1, 2], [3, 4]]", #""{{1, 2}, {3, 4}}""#, "[4, 6, -3, -4]", #"["1", " 2", 3.0, 4e0,]"#,
  ])
  func rectangle(_ json: String) throws {
    #expect(try view(#""frame": \#(json)"#).frame.numbers == [1, 2, 3, 4])
  }

  @Test(arguments: [
    "[0, 2, -2, 0, 5, 6]", #"{"a": 0, "b": 2, "c": -2, "d": 0, "tx": 5, "ty": 6}"#,
    "[0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 1, 0, 5, 6, 0, 1]",
    #"[{"scale": 2}, {"rotate": "90deg"}, {"translate": [5, 6]}]"#,
    #"[{"translate": [3, -2.5]}, {"rotate": 1.5707963267948966}, {"scale": [2, 2]}]"#,
  ])
  func transform(_ json: String) throws {
    #expect(try view(#""transform": \#(json)"#).transform.numbers == [0, 2, -2, 0, 5, 6])
  }

  @Test(arguments: [
    ##""#f0f""##, ##""#F0FF""##, ##""#ff00ff""##, ##""#ff00ffff""##, #""rgb(255, 0, 255)""#,
    #""rgba(255,0,255,1)""#,
    #""Magenta""#, "[1, 0, 1]", "[1, 0, 1, 1]",
  ])
  func color(_ json: String) throws {
    #expect(
      try view(#""backgroundColor": \#(json)"#).backgroundColor == Color(red: 1, green: 0, blue: 1))
  }

  @Test func filesAsPeopleSaveThemReadLikeCleanOnes() throws {
    let saved =
      "\u{FEFF}{\r\n // note\r\n \"Masks_To-Bounds\": true, /* more */ \"OPACITY\": \"0.5\", \"mask\": null, \"corner_curve\": \"Continuous\",\r\n} // end"
    let scene = try Scene(json: saved)
    #expect(
      try scene
        == Scene(
          json: #"{"root": {"clipsToBounds": true, "alpha": 0.5, "cornerCurve": "continuous"}}"#)
        && scene.source.warnings.isEmpty)
  }

  @Test func decimalsAreRoundedAsTheStandardLibraryRoundsThem() throws {
    var random = Random(seed: 1)
    let texts = (0..<2000).map { _ in
      let fraction = (0..<random.whole(1...16)).map { _ in String(random.whole(0...9)) }.joined()
      return random.pick(["", "-"]) + "\(random.whole(0...99_999))." + fraction
        + random.pick(["", "", "e2"])
    }
    let scene = try Scene(views: texts.map { #"{"zPosition": \#($0)}"# }.joined(separator: ","))
    #expect(scene.root.subviews.map(\.zPosition) == texts.compactMap(Double.init))
  }

  @Test func geometryKeysApplyInAFixedOrder() throws {
    let view = try view(
      #""contentOffset": [7, 8], "bounds": [1, 1, 10, 10], "frame": [20, 30, 50, 50], "anchorPoint": [0, 1]"#
    )
    #expect(view.center.numbers == [20, 80] && view.bounds.numbers == [7, 8, 10, 10])
  }

  @Test(arguments: [
    (#""clipToBounds": true"#, #"did you mean "clipsToBounds""#),
    (#""frame": [0, 0, 9, 9], "transform": [{"scale": 2}]"#, "undefined in UIKit"),
    (#""bounds": [0, 0, 9, 9]"#, "centre at (0, 0)"), (#""alpha": 50"#, "from 0 to 1"),
  ])
  func warningIsAnErrorUnderStrict(keys: String, words: String) throws {
    let scene = try Scene(views: "{\(keys)}")
    #expect(
      try scene.exported().warnings.contains {
        $0.description.contains(words) && $0.description.hasPrefix("root.subviews[0]")
      })
    expectError(.scene, containing: words) { try scene.exported("--strict") }
  }

  @Test(arguments: [
    (#""frame": [1, 2, 3]"#, #"frame (id "x"): expected [x, y, width, height]"#),
    (#""alpha": "much""#, "expected a number"),
    (#""backgroundColor": [255, 0, 0]"#, "above 1"),
    (#""contentMode": "aspectFill""#, "scaleAspectFill"),
    (#""shadowPath": "M0 0 L5 ?""#, "character 9"), (#""subviews": [{"id": "x"}]"#, "unique"),
    (#""subviews": {}"#, "expected a list"),
  ])
  func errorNamesItsPlace(keys: String, words: String) {
    expectError(.scene, containing: "root.subviews[0].", words) {
      try Scene(views: #"{"id": "x", \#(keys)}"#).exported()
    }
  }

  @Test func syntaxErrorHasALineAndAColumn() {
    expectError(.syntax, containing: "line 2, column 12", "expected a comma") {
      try Scene(json: "{\n\"text\": \"é\"\"alpha\": 1}")
    }
    expectError(.syntax, containing: "UTF-8") {
      try Scene(json: [0xFF, 0xFE, 0x7B, 0, 0x7D, 0] as [UInt8])
    }
  }

  @Test func newerVersionIsRefusedByName() {
    expectError(.scene, containing: "version 3") { try Scene(json: #"{"version": 3, "root": {}}"#) }
  }

  @Test func pixelSizeIsRoundedUpWithoutFloatNoise() throws {
    let export = try Scene(json: #"{"size": [100.1, 50], "scale": 1.1, "root": {}}"#).exported()
    #expect([export.width, export.height] == [111, 55])
  }
}
